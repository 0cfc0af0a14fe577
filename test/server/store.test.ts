import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { backUp, restore } from "../../src/server/backup";
import { openStore, type Location } from "../../src/server/storage/open";
import type { Store } from "../../src/server/storage/store";
import { silent } from "../support/server";
import { onBothStores, testFolder } from "./backends";

const bytes = (text: string): Buffer => Buffer.from(text);
const DAY = "2026-12-25";

async function open(location: Location): Promise<Store> {
  const store = await openStore(location, silent);
  onTestFinished(() => store.close());
  return store;
}

const texts = async (store: Pick<Store, "read">, id: string, after = 0): Promise<string[]> =>
  (await store.read(id, after)).rows.map(({ seq, data }) => `${seq}:${Buffer.from(data).toString()}`);

onBothStores((emptyStore) => {
  test("each document numbers its own updates, and gives back those after a number", async () => {
    const store = await open(await emptyStore());
    expect(await store.read("a", 0)).toEqual({ seq: 0, bytes: 0, retired: false, day: "", rows: [] });
    expect(await store.append("a", [bytes("one"), bytes("two")], "2026-12-24")).toBe(2);
    expect(await store.append("b", [bytes("\0\\")], DAY)).toBe(1);
    expect(await store.append("a", [bytes("three")], DAY)).toBe(3);
    expect(await texts(store, "a", 1)).toEqual(["2:two", "3:three"]);
    expect(await texts(store, "b")).toEqual(["1:\0\\"]);
    expect(await store.read("a", 3)).toEqual({ seq: 3, bytes: 11, retired: false, day: DAY, rows: [] });
    expect(await store.totalBytes()).toBe(13);
  });

  test("appends made at once through two connections get numbers without gaps", async () => {
    const location = await emptyStore();
    const stores = await Promise.all([open(location), open(location)]);
    const names = Array.from({ length: 40 }, (_, i) => `u${i}`);
    const numbers = await Promise.all(names.map((name, i) => stores[i % 2]!.append("a", [bytes(name)], DAY)));
    expect((await stores[0].read("a", 0)).seq).toBe(40);
    expect((await texts(stores[0], "a")).sort()).toEqual(
      names.map((name, i) => `${numbers[i]}:${name}`).sort(),
    );
  });

  test("compaction keeps later updates, and an older compaction changes nothing", async () => {
    const store = await open(await emptyStore());
    await store.append("a", ["one", "two", "three"].map(bytes), DAY);
    await store.compact("a", { seq: 2, data: bytes("12"), summary: bytes("s") });
    await store.compact("a", { seq: 1, data: bytes("stale"), summary: bytes("s") });
    expect(await texts(store, "a")).toEqual(["2:12", "3:three"]);
    expect(await store.read("a", 0)).toMatchObject({
      bytes: 7,
      rows: [{ summary: bytes("s") }, { summary: null }],
    });
  });

  test("a retired document stays readable and takes nothing more", async () => {
    const store = await open(await emptyStore());
    await store.append("a", [bytes("one")], DAY);
    await store.retire("a");
    expect(await store.append("a", [bytes("two")], DAY)).toBe("retired");
    expect(await store.read("a", 0)).toMatchObject({ seq: 1, retired: true, rows: [{ data: bytes("one") }] });
  });

  test("the first snapshot of a day stands, and only the newest days are kept", async () => {
    const store = await open(await emptyStore());
    for (const day of ["01", "02", "03"]) await store.addSnapshot("a", day, bytes(`day ${day}`), 2);
    await store.addSnapshot("a", "03", bytes("again"), 2);
    expect(await store.snapshots("a")).toEqual(["03", "02"].map((day) => ({ day, bytes: 6 })));
    expect(await store.snapshot("a", "03")).toEqual(bytes("day 03"));
    expect(await store.snapshot("a", "01")).toBeUndefined();
    expect(await store.totalBytes()).toBe(12);
  });

  test("a frozen view does not see what is written meanwhile", async () => {
    const location = await emptyStore();
    const [viewer, writer] = [await open(location), await open(location)];
    await writer.append("a", [bytes("one")], DAY);
    const seen = await viewer.frozen(async (ids, reader) => {
      await writer.append("a", [bytes("two")], DAY);
      return { ids, rows: await texts(reader, "a") };
    });
    expect(seen).toEqual({ ids: ["a"], rows: ["1:one"] });
  });

  test("a backup restores documents, retirement and snapshots", async () => {
    const [from, to] = [await emptyStore(), await emptyStore()];
    const store = await open(from);
    await store.append("a", [bytes("one"), bytes("two")], DAY);
    await store.append("b", [bytes("old")], DAY);
    await store.retire("b");
    await store.addSnapshot("a", "2026-12-24", bytes("then"), 5);
    const file = join(testFolder(), "backup.sqlite");
    expect(await backUp(from, file, silent)).toBe(2);
    expect(await restore(to, file, silent)).toBe(2);
    const restored = await open(to);
    for (const id of ["a", "b"]) expect(await restored.read(id, 0)).toEqual(await store.read(id, 0));
    expect(await restored.snapshot("a", "2026-12-24")).toEqual(bytes("then"));
  });

  test("restoring an older backup does not put a document's day back", async () => {
    const location = await emptyStore();
    const store = await open(location);
    await store.append("a", [bytes("one")], "2026-12-20");
    const file = join(testFolder(), "backup.sqlite");
    await backUp(location, file, silent);
    await store.append("a", [bytes("two")], DAY);
    await restore(location, file, silent);
    expect(await store.read("a", 3)).toMatchObject({ seq: 3, day: DAY });
  });
});
