import type { ReadonlySignal } from "@preact/signals-core";
import type { Table } from "../table";
import { THEMES } from "../themes";
import type { Extension } from "./manifest";
import { roomRequests } from "./room-requests";
import { sceneRequests } from "./scene-requests";
import { surfaceRequests } from "./surface-requests";

/** Answers extensions' requests, and tells them of changes. An event carries the whole state. */
export function serveExtensions(table: Table): void {
  const { frames, room, sceneReady } = table;
  frames.serve({ ...roomRequests(table), ...sceneRequests(table), ...surfaceRequests(table) });

  function publish(topic: string, field: string, state: ReadonlySignal<unknown>): void {
    state.subscribe((value) => {
      if (topic.startsWith("SCENE") && !sceneReady.value) return;
      frames.emit(topic, `${topic}_EVENT_CHANGE`, { [field]: value });
    });
  }

  publish("PLAYER", "player", table.player);
  publish("PARTY", "players", table.party.players);
  publish("ROOM_METADATA", "metadata", room.metadata);
  publish("ROOM_PERMISSIONS", "permissions", room.permissions);
  publish("SCENE_METADATA", "metadata", room.sceneMetadata);
  publish("SCENE_ITEMS", "items", room.items);
  publish("SCENE_LOCAL", "items", table.local.items);
  publish("SCENE_GRID", "grid", table.grid);

  table.theme.subscribe((mode) => frames.emit("THEME", "THEME_EVENT_CHANGE", { theme: THEMES[mode] }));

  sceneReady.subscribe((ready) => {
    // The worst order for an extension: a closing scene first looks like every item being deleted.
    if (!ready) frames.emit("SCENE_ITEMS", "SCENE_ITEMS_EVENT_CHANGE", { items: [] });
    frames.emit("SCENE_READY", "SCENE_EVENT_READY_CHANGE", { ready });
  });

  let wasOpen: Extension | undefined;
  table.surfaces.openAction.subscribe((open) => {
    for (const extension of [wasOpen, open]) {
      if (!extension) continue;
      const data = { isOpen: extension === open };
      frames.emit("ACTION_IS_OPEN", "ACTION_IS_OPEN_EVENT_CHANGE", data, extension);
    }
    wasOpen = open;
  });
}
