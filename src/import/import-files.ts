import { catalogueEntry } from "../catalogue";
import { libraryKey, type LibraryEntry } from "../catalogue/library-entry";
import type { Core, Entry, Item } from "../rules/schema/entry";
import { convertBeing, type Resolve } from "./convert/being";
import { convertItem, type Options } from "./convert/item";
import { ITEM_TYPES } from "./convert/item-fields";
import { itemsOf } from "./convert/references";
import { creditFor } from "./credit";
import { flag, text } from "./fields";
import { gather, type Given } from "./files/gather";
import { parseFile } from "./files/parse";
import { pacer, type Pacing } from "./pace";
import { attempt, tellTo, type Remark, type Tell } from "./report";
import type { Source } from "./source";

export type Imported = {
  path: string;
  key: string;
  entry: LibraryEntry;
  /** Upstream's own words for what it is. */
  written: { type: string; kind: string | undefined };
  /** An exported actor, which is a character in play and not a library entry. */
  inPlay: boolean;
};

export type Result = { imported: Imported[]; remarks: Remark[]; noteCounts: Map<string, number> };

export type Request = Pacing & {
  files: Given[];
  options: Options;
  /** Marks the entries, so that the import can be removed. */
  id: string;
  /** Those of these keys that the room's library has. */
  lookUp: (keys: string[]) => Promise<LibraryEntry[]>;
};

function reasonToSkip({ type, top, body, name }: Source): string | undefined {
  if (type === "macro") return `The macro "${name ?? ""}" is a script, which is never run or kept.`;
  if (type !== "being" && !ITEM_TYPES.has(type))
    return type ? `Its type, "${type.slice(0, 40)}", is not one that Gambeson plays.` : "It has no type.";
  if (body === undefined) return undefined;
  if (flag(top.draft)) return "It is a draft.";
  return top.data && !top.sohl ? "It has no figures for this game." : undefined;
}

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** Reads files into entries and a report, and changes nothing. It rejects only when cancelled. */
export async function importFiles({ files, options, id, lookUp, ...pacing }: Request): Promise<Result> {
  const breathe = pacer(pacing);
  const result: Result = { imported: [], remarks: [], noteCounts: new Map() };
  const { imported, remarks, noteCounts } = result;
  const guarded = <T>(file: string, read: (tell: Tell) => T): T | undefined =>
    attempt(
      () => read(tellTo(remarks, file)),
      (what) => remarks.push({ file, kind: "failed", what }),
    );

  const byKey = new Map<string, Imported[]>();
  function keep(path: string, source: Source, entries: [Core | Item, ...Entry[]], tell: Tell): void {
    const [head] = entries;
    head.credit = creditFor(path, source);
    const note = head.type === "being" ? text(source.top.description) : head.note;
    const entry = {
      type: head.type,
      code: head.code,
      name: head.name,
      note: note?.slice(0, 300) ?? "",
      entries,
      origin: { import: id, credit: head.credit },
    };
    const found = {
      path,
      key: libraryKey(entry),
      entry,
      written: { type: source.type, kind: text(source.get("subType")) },
      inPlay: head.type === "being" && source.body === undefined,
    };
    imported.push(found);
    if (found.inPlay) return;
    const same = byKey.get(found.key);
    if (same) tell.repaired(`It has the same code as ${same[0]?.path}, and takes its place.`);
    byKey.set(found.key, [found, ...(same ?? []).slice(0, 9)]);
  }

  const texts = await gather(files, remarks, breathe);
  const beings: { path: string; source: Source; listed: ReturnType<typeof itemsOf> }[] = [];
  for (const [index, { path, text: content }] of texts.entries()) {
    guarded(path, (tell) => {
      const source = parseFile(path, content, tell);
      if (!source) return tell.skipped("It has no front matter.");
      if (source.body !== undefined) noteCounts.set(source.type, (noteCounts.get(source.type) ?? 0) + 1);
      const reason = reasonToSkip(source);
      if (reason) tell.skipped(reason);
      else if (source.type === "being") beings.push({ path, source, listed: itemsOf(source, tell) });
      else keep(path, source, [convertItem(source, { options, tell })], tell);
    });
    await breathe({ step: "Converting", done: index - beings.length, total: texts.length });
  }

  // References are resolved once every file is read: among the files, then the room's library, then the catalogue.
  const missing = new Set(
    beings.flatMap(({ listed }) =>
      listed.flatMap(({ wants }) => (wants && !byKey.has(wants.key) ? wants.key : [])),
    ),
  );
  const elsewhere = new Map((await lookUp([...missing])).map((entry) => [libraryKey(entry), entry]));
  for (const [index, { path, source, listed }] of beings.entries()) {
    const resolve: Resolve = ({ key, code }) => {
      // Where two packages come at once, a Being means the entry of its own.
      const rank = (each: Imported): number =>
        sharedStart(each.path, path) + (each.entry.code === code ? 0.5 : 0);
      const nearest = byKey.get(key)?.reduce((best, each) => (rank(each) > rank(best) ? each : best));
      const [entry] =
        (nearest?.entry ?? elsewhere.get(key) ?? catalogueEntry(key.split("/")[0] ?? "", code))?.entries ??
        [];
      return entry && "description" in entry ? entry : undefined;
    };
    guarded(path, (tell) =>
      keep(path, source, convertBeing(source, listed, resolve, { options, tell }), tell),
    );
    await breathe({ step: "Converting", done: texts.length - beings.length + index, total: texts.length });
  }
  return result;
}
