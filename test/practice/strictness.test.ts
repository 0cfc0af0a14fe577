import type { Item, Player } from "@owlbear-rodeo/sdk";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Awareness } from "y-protocols/awareness";
import * as Y from "yjs";
import { readQuirks, type Quirk } from "../../src/practice/quirks";
import { Room } from "../../src/practice/room/room";
import { cell, seatsFor, tokenItem } from "../../src/practice/room/seed";
import { Table } from "../../src/practice/table";
import { rateLimit } from "../../src/practice/wire/limits";
import { readManifest } from "../../src/practice/wire/manifest";
import { passes } from "../../src/practice/wire/menu-filter";
import { roomRequests } from "../../src/practice/wire/room-requests";
import { sceneRequests } from "../../src/practice/wire/scene-requests";

const token = (id: string, fields: Partial<Item> = {}) => ({
  ...tokenItem({ name: id, url: "" }, { id }),
  ...fields,
});

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("innerWidth", 800).stubGlobal("innerHeight", 600);
});
afterEach(() => vi.useRealTimers());

function sit(user: "gm" | "ann", quirks: Quirk[] = []) {
  const doc = new Y.Doc();
  const room = new Room(doc);
  const seats = seatsFor(["GM", "Ann"]);
  room.plant({ seats, scenes: [{ name: "Road", items: [token("wolf", { metadata: { kept: 1 } })] }] });
  const seat = seats.find(({ id }) => id === user)!;
  const table = new Table({
    room,
    roomId: "r",
    seat,
    awareness: new Awareness(doc),
    quirks: new Set(quirks),
    theme: "DARK",
  });
  vi.advanceTimersByTime(100);
  const requests = { ...roomRequests(table), ...sceneRequests(table) };
  const ask = (id: string, data: object = {}) => requests[id]!(data as never, {} as never);
  return { room, table, ask };
}

const named = (name: string) => expect.objectContaining({ name });

test("a burst of 30 passes, 25 a second passes, and 50 a second fails within 60", () => {
  function sentBeforeRefusal(gap: number) {
    let time = 0;
    const spend = rateLimit(() => time);
    let sent = 0;
    try {
      for (; sent < 200; sent++, time += gap) spend();
    } catch {}
    return sent;
  }
  expect([0, 40, 20].map(sentBeforeRefusal)).toEqual([30, 200, 59]);
});

test("item writes spend the limit, and local ones only by a quirk", () => {
  const flood = (id: string, quirks: Quirk[]) => () => {
    const { ask } = sit("gm", quirks);
    for (let sent = 0; sent < 40; sent++) ask(id, { items: [token(`t${sent}`)] });
  };
  expect(flood("SCENE_ITEMS_ADD_ITEMS", [])).toThrow(named("RateLimitHit"));
  expect(flood("SCENE_LOCAL_ADD_ITEMS", [])).not.toThrow();
  expect(flood("SCENE_LOCAL_ADD_ITEMS", ["limit-local-writes"])).toThrow(named("RateLimitHit"));
});

test("an oversized room write succeeds and is dropped; an oversized broadcast is refused", () => {
  const { ask, room } = sit("ann");
  ask("ROOM_SET_METADATA", { update: { a: "x".repeat(15_000) } });
  ask("ROOM_SET_METADATA", { update: { b: "x".repeat(1050) } });
  expect(Object.keys(room.metadata.value)).toEqual(["a"]);
  expect(() => ask("BROADCAST_SEND_MESSAGE", { channel: "c", data: "x".repeat(16_001) })).toThrow(
    "larger than",
  );
});

test("scene calls fail while a scene opens and when there is none", () => {
  expect(() => sit("gm", ["slow-scene"]).ask("SCENE_ITEMS_GET_ALL_ITEMS")).toThrow(named("MissingDataError"));
  const { ask, room } = sit("gm");
  expect(ask("SCENE_IS_READY")).toEqual({ ready: true });
  room.openScene(undefined);
  expect(() => ask("SCENE_GRID_GET_DPI")).toThrow("No scene found");
});

test("a player's forbidden write is refused, or let through by a quirk", () => {
  expect(() => sit("ann").ask("SCENE_ITEMS_DELETE_ITEMS", { ids: ["wolf"] })).toThrow("may not delete");
  const lax = sit("ann", ["lax-permissions"]);
  lax.ask("SCENE_ITEMS_DELETE_ITEMS", { ids: ["wolf"] });
  expect(lax.room.items.value).toEqual([]);

  const { ask, room } = sit("ann");
  room.setPermissions(["CHARACTER_UPDATE", "CHARACTER_OWNER_ONLY"]);
  expect(() => ask("SCENE_ITEMS_UPDATE_ITEMS", { updates: [{ id: "wolf", name: "Dog" }] })).toThrow(
    "may not update",
  );
});

test("one invalid item fails its batch, and one deleted item silences it", () => {
  const { ask, room } = sit("gm");
  const items = [token("good"), token("bad", { position: { x: NaN, y: 0 } })];
  expect(() => ask("SCENE_ITEMS_ADD_ITEMS", { items })).toThrow(named("RecordValidationError"));
  const updates = [
    { id: "wolf", name: "Dog" },
    { id: "gone", name: "Ghost" },
  ];
  ask("SCENE_ITEMS_UPDATE_ITEMS", { updates });
  expect(room.items.value).toEqual([named("wolf")]);

  const partial = sit("gm", ["partial-batches"]);
  partial.ask("SCENE_ITEMS_UPDATE_ITEMS", { updates });
  expect(partial.room.items.value).toEqual([named("Dog")]);
});

test("deleting a metadata key is refused by a quirk", () => {
  const updates = [{ id: "wolf", metadata: {} }];
  expect(() => sit("gm").ask("SCENE_ITEMS_UPDATE_ITEMS", { updates })).not.toThrow();
  expect(() => sit("gm", ["keep-metadata-keys"]).ask("SCENE_ITEMS_UPDATE_ITEMS", { updates })).toThrow(
    "cannot be deleted",
  );
});

test("local attachments inherit what they do not disable, and go with their parent", () => {
  const { ask, table } = sit("gm");
  const ring = token("ring", { attachedTo: "wolf" });
  const tag = token("tag", { attachedTo: "wolf", disableAttachmentBehavior: ["SCALE", "VISIBLE"] });
  ask("SCENE_LOCAL_ADD_ITEMS", { items: [ring, tag] });
  const updates = [{ id: "wolf", position: cell(2, 1), scale: { x: -1, y: 1 }, visible: false }];
  ask("SCENE_ITEMS_UPDATE_ITEMS", { updates });
  expect(table.local.items.value).toMatchObject([
    { position: cell(2, 1), scale: { x: -1, y: 1 }, visible: false },
    { position: cell(2, 1), scale: { x: 1, y: 1 }, visible: true },
  ]);
  ask("SCENE_ITEMS_DELETE_ITEMS", { ids: ["wolf"] });
  expect(table.local.items.value).toEqual([]);
});

test("the party list leaves out the caller", () => {
  expect(sit("gm").ask("PARTY_GET_PLAYERS")).toEqual({ players: [] });
});

test("a menu filter joins its tests from left to right", () => {
  const every = [
    { key: "layer", value: "CHARACTER", coordinator: "||" as const },
    { key: "layer", value: "MOUNT" },
    { key: ["metadata", "a.b/c"], value: undefined, operator: "!=" as const },
  ];
  const shows = (fields: Partial<Item>) =>
    passes({ every }, [token("t", fields)], { role: "GM" } as Player, []);
  const metadata = { "a.b/c": 1 };
  expect([
    shows({}),
    shows({ metadata }),
    shows({ metadata, layer: "MOUNT" }),
    shows({ metadata, layer: "PROP" }),
  ]).toEqual([false, true, true, false]);
});

test("manifest paths are glued to the origin, and a long name fails to install", () => {
  const manifest = { name: "X", version: "1", manifest_version: 1, background_url: "/page.html" };
  const address = "https://example.com/sub/manifest.json";
  expect(readManifest(address, manifest).background).toBe("https://example.com/page.html");
  expect(() => readManifest(address, { ...manifest, name: "x".repeat(46) })).toThrow(
    "name is longer than 45",
  );
});

test("an unknown quirk is named", () => {
  expect(() => readQuirks(new URLSearchParams("quirks=slow-scene,fast"))).toThrow('no quirk "fast"');
});
