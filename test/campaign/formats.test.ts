import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import * as Y from "yjs";
import { SCENE_KEY } from "../../extension/owlbear/ids";
import { tokensOf } from "../../extension/owlbear/tokens";
import { FORMAT } from "../../src/campaign/documents/format";
import { ROOM_KEY } from "../../src/campaign/host";
import { logPage } from "../../src/play/log/lists";
import { cell, DEFAULT_GRID, tokenItem } from "../../src/practice/room/seed";
import { newScene, newTable, Table, type Seat } from "../support/table";
import { attribute, idle, names, topic } from "./helpers";

describe.each(Array.from({ length: FORMAT }, (_, index) => index + 1))("format %i", (format) => {
  const folder = join(import.meta.dirname, `../fixtures/campaign-format-${format}`);
  const text = (name: string) => readFileSync(join(folder, name), "utf8");
  const metadata = JSON.parse(text("metadata.json"));

  function room() {
    const table = new Table({ seed: 99 });
    const items = metadata.tokens.map(({ id, x, metadata }) =>
      tokenItem({ name: id, url: "" }, { id, metadata, position: cell(x, 0) }),
    );
    table.show({ ...newScene(metadata.scene[SCENE_KEY].stamp), tokens: tokensOf(items, DEFAULT_GRID.dpi) });
    return table;
  }

  function expectMaud(seat: Seat, id: string) {
    expect(attribute(seat, id, "str").score).toBe(17);
    expect(seat.scope.text(id, "being", "biography")).toBe("Born by the weir.");
    expect(seat.being(id).traumas.filter(({ kind }) => kind === "injury")).toMatchObject([
      { location: "lthghloc", aspect: "edged" },
    ]);
    expect(seat.inbox().map(({ title }) => title)).toContainEqual(expect.stringMatching(/Healing/));
  }

  async function expectWhole(table: Table, gm: Seat) {
    await vi.waitFor(() => expect(topic(gm, "status")).toMatchObject({ campaign: "open", trouble: null }));
    const ann = table.player("Ann");
    expect([names(gm), names(ann)]).toEqual([["Bandit", "Bandit 1", "Maud"], ["Maud"]]);
    expectMaud(ann, ann.scope.beingIds[0]);
    expect([gm.scope.settings.fate, Math.floor(gm.scope.now / 86_400)]).toEqual(["off", 6]);

    const everything = (seat: Seat) => logPage(seat.scope, { limit: Infinity, volumes: Infinity }).cards;
    everything(gm);
    gm.scope.imported();
    await idle();
    expect(everything(gm).filter((card) => /Note \d/.test(JSON.stringify(card)))).toHaveLength(610);
    expect(everything(gm).filter(({ state }) => state === "undone")).toHaveLength(1);
    expect(
      [gm, ann].map((seat) => seat.log().filter(({ visibility }) => visibility === "private").length),
    ).toEqual([1, 0]);
    expect(gm.scope.importedEntry("being/weirtroll")?.name).toBe("Weir Troll");

    const waiting = ann.inbox().find(({ buttons }) => buttons.some(({ label }) => label === "Dodge"))!;
    expect(ann.tap(waiting, "Dodge").cards).not.toEqual([]);
    expect(topic(gm, "status").problems).toEqual([]);
  }

  test("documents and metadata open whole, and the waiting attack can be answered", async () => {
    const table = room();
    for (const key of readdirSync(join(folder, "documents"))) {
      Y.applyUpdate(table.hub.document(key).doc, readFileSync(join(folder, "documents", key)));
    }
    table.room.value = { note: metadata.room[ROOM_KEY] };
    const gm = table.player("GM", { gm: true });
    await gm.link.request("unlock", { passphrase: "open sesame" });
    await expectWhole(table, gm);
  });

  test("a backup restores whole", async () => {
    const table = room();
    const gm = table.player("GM", { gm: true });
    await gm.link.request("restoreCampaign", { text: text("backup.json") });
    await expectWhole(table, gm);
  });

  test("a Being's file restores whole", async () => {
    const bo = newTable({ seed: 99 }).player("Bo");
    expectMaud(bo, await bo.link.request("restoreBeing", { text: text("being.json") }));
  });
});
