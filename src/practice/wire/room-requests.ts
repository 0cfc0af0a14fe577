import type { Metadata } from "@owlbear-rodeo/sdk";
import type { Table } from "../table";
import { THEMES } from "../themes";
import type { Frame, Requests } from "./frames";
import { BYTES, checkSize, sizeOf } from "./limits";

type Update = { update: Metadata };
type Message = { channel: string; data: unknown; options?: { destination?: string } };

const LATE_METADATA_MS = 1500;

export function roomRequests(table: Table): Requests {
  const { room, player, selectedIds, party, frames, quirks } = table;
  const hasRead = new WeakSet<Frame>();
  return {
    PLAYER_GET_ID: () => ({ id: player.value.id }),
    PLAYER_GET_CONNECTION_ID: () => ({ connectionId: player.value.connectionId }),
    PLAYER_GET_ROLE: () => ({ role: player.value.role }),
    PLAYER_GET_NAME: () => ({ name: player.value.name }),
    PLAYER_GET_COLOR: () => ({ color: player.value.color }),
    PLAYER_GET_SYNC_VIEW: () => ({ syncView: player.value.syncView }),
    PLAYER_GET_SELECTION: () => ({ selection: player.value.selection }),
    PLAYER_GET_METADATA: () => ({ metadata: player.value.metadata }),
    PLAYER_SET_NAME: ({ name }: { name: string }) => room.putSeat({ ...table.seat.value, name }),
    PLAYER_SET_COLOR: ({ color }: { color: string }) => room.putSeat({ ...table.seat.value, color }),
    PLAYER_SET_METADATA({ update }: Update) {
      table.spend();
      checkSize("The update", update, BYTES.update);
      table.playerMetadata.value = { ...table.playerMetadata.value, ...update };
    },
    PLAYER_SELECT: ({ items, replace = true }: { items: string[]; replace?: boolean }) =>
      table.select(replace ? items : [...selectedIds.value, ...items]),
    PLAYER_DESELECT: ({ items = selectedIds.value }: { items?: string[] }) =>
      table.select(selectedIds.value.filter((id) => !items.includes(id))),
    PARTY_GET_PLAYERS: () => ({ players: party.players.value }),
    THEME_GET_THEME: () => ({ theme: THEMES[table.theme.value] }),
    ROOM_GET_PERMISSIONS: () => ({ permissions: room.permissions.value }),
    ROOM_GET_METADATA(_: unknown, frame) {
      if (!quirks.has("empty-first-read") || hasRead.has(frame)) {
        return { metadata: room.metadata.value };
      }
      hasRead.add(frame);
      setTimeout(
        () => frame.post("ROOM_METADATA_EVENT_CHANGE", { metadata: room.metadata.value }),
        LATE_METADATA_MS,
      );
      return { metadata: {} };
    },
    ROOM_SET_METADATA({ update }: Update) {
      table.spend();
      // Owlbear reports success for a write that does not fit, and drops it.
      if (sizeOf({ ...room.metadata.value, ...update }) <= BYTES.room) room.setMetadata(update);
    },
    BROADCAST_SEND_MESSAGE({ channel, data, options }: Message) {
      table.spend();
      checkSize("The message", data, BYTES.broadcast);
      const destination = options?.destination ?? "REMOTE";
      const broadcast = { channel, data, connectionId: player.value.connectionId };
      if (destination !== "LOCAL") party.send(broadcast);
      if (destination !== "REMOTE") frames.deliver(broadcast);
    },
  };
}
