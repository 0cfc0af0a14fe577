import { nanoid } from "nanoid";
import { render } from "preact";
import { documentId, KEY_PATTERN } from "../protocol/keys";
import { linkTo, readPlace } from "./address";
import { install } from "./install";
import { Gestures } from "./map/gestures";
import { readQuirks } from "./quirks";
import { connectRoom } from "./room/connect";
import { Room } from "./room/room";
import type { Picture, RoomSeed } from "./room/seed";
import { Table } from "./table";
import { THEMES } from "./themes";
import { App } from "./view/App";
import "./view/practice.css";
import { serveExtensions } from "./wire/serve";

type Setup = {
  /** Installed unless the address names manifests of its own with `?manifest=`. */
  manifest: string;
  pictures: Picture[];
  /** Called only when the address names no room. */
  seed(): Promise<RoomSeed>;
};

const WIDE_SCREEN = 900;

async function sitDown(setup: Setup, query: URLSearchParams): Promise<Table> {
  const quirks = readQuirks(query);
  const place = readPlace();
  const key = place.room ?? nanoid(32);
  if (!KEY_PATTERN.test(key)) throw new Error("This link is damaged: its room key is not valid.");
  const provider = await connectRoom(location.origin, key);
  const room = new Room(provider.doc);
  if (!place.room) room.plant(await setup.seed());
  const seats = room.seats.value;
  if (seats.length === 0) throw new Error("This server has no such practice room.");
  const seat = place.seat ? seats.find(({ id }) => id === place.seat) : seats[0];
  if (!seat) throw new Error(`This room has no seat "${place.seat}".`);
  history.replaceState(null, "", linkTo({ room: key, seat: seat.id }));
  // After a phone has slept, a dead socket still looks open.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    const presence = provider.awareness.getLocalState();
    provider.disconnect();
    provider.connect();
    provider.awareness.setLocalState(presence);
  });
  const theme = matchMedia("(prefers-color-scheme: light)").matches ? "LIGHT" : "DARK";
  const roomId = documentId(key).slice(0, 12);
  return new Table({ room, roomId, seat, awareness: provider.awareness, quirks, theme });
}

function paint(table: Table): void {
  table.theme.subscribe((mode) => {
    const { primary, background, text } = THEMES[mode];
    const { style, dataset } = document.documentElement;
    dataset.theme = mode.toLowerCase();
    style.setProperty("--accent", mode === "DARK" ? primary.main : primary.dark);
    style.setProperty("--ground", background.default);
    style.setProperty("--paper", background.paper);
    style.setProperty("--text", text.primary);
    style.setProperty("--quiet", text.secondary);
  });
  table.seat.subscribe(({ name }) => (document.title = `${name} · Practice table`));
}

export async function openPracticeTable(root: Element, setup: Setup): Promise<void> {
  const query = new URLSearchParams(location.search);
  addEventListener("hashchange", () => location.reload());
  render(<p class="blank">Setting the table…</p>, root);
  try {
    const table = await sitDown(setup, query);
    const { surfaces } = table;
    paint(table);
    serveExtensions(table);
    addEventListener("keydown", ({ key }) => key === "Escape" && surfaces.clickAway());
    render(<App table={table} gestures={new Gestures(table)} pictures={setup.pictures} />, root);
    const manifests = query.has("manifest") ? query.getAll("manifest") : [setup.manifest];
    for (const manifest of manifests) await install(table, manifest);
    if (innerWidth >= WIDE_SCREEN && !query.has("closed")) {
      surfaces.openAction.value = surfaces.extensions.value[0];
    }
  } catch (error) {
    render(
      <p class="blank" role="alert">
        {(error as Error).message} <a href={location.pathname}>Start a new table</a>
      </p>,
      root,
    );
  }
}
