import { libraryKey, type LibraryEntry } from "../catalogue/library-entry";
import type { Core, Entry, Item } from "../rules/schema/entry";
import { convertBeing, type Resolve } from "./convert/being";
import { stockByKey } from "./convert/codes";
import { convertItem, type Options } from "./convert/item";
import { itemsOf, type Listed } from "./convert/references";
import { creditFor } from "./credit";
import { text } from "./fields";
import { documentsIn, type Document } from "./files/documents";
import { gather, type Given } from "./files/gather";
import { pacer, type Pacing } from "./pace";
import { guarded, type Remark, type Tell } from "./report";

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

function sharedStart(a: string[], b: string[]): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/** Where two packages come at once, a Being means the entry of its own. */
function nearest(namesakes: Imported[], path: string, code: string): Imported | undefined {
  if (namesakes.length < 2) return namesakes[0];
  const rank = (each: Imported): number =>
    sharedStart(each.path.split("/"), path.split("/")) + (each.entry.code === code ? 0.5 : 0);
  return namesakes.reduce((best, each) => (rank(each) > rank(best) ? each : best));
}

function asImported({ path, source }: Document, entries: [Core | Item, ...Entry[]], id: string): Imported {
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
  return {
    path,
    key: libraryKey(entry),
    entry,
    written: { type: source.type, kind: text(source.get("subType")) },
    inPlay: head.type === "being" && source.body === undefined,
  };
}

/** Reads files into entries and a report, and changes nothing. It rejects only when cancelled. */
export async function importFiles({ files, options, id, lookUp, ...pacing }: Request): Promise<Result> {
  const breathe = pacer(pacing);
  const remarks: Remark[] = [];
  // Parsing every file and then converting every one is a tenth faster than taking them in turn.
  const { documents, noteCounts } = await documentsIn(
    await gather(files, remarks, breathe),
    remarks,
    breathe,
  );

  const imported: Imported[] = [];
  const byKey = new Map<string, Imported[]>();
  function keep(found: Imported, tell: Tell): void {
    imported.push(found);
    if (found.inPlay) return;
    const same = byKey.get(found.key) ?? [];
    if (same[0]) tell.repaired(`It has the same code as ${same[0].path}, and takes its place.`);
    byKey.set(found.key, [found, ...same.slice(0, 9)]);
  }

  const beings: { document: Document; listed: Listed[] }[] = [];
  const total = documents.length;
  for (const [index, document] of documents.entries()) {
    const { path, source } = document;
    guarded(remarks, path, (tell) => {
      if (source.type === "being") beings.push({ document, listed: itemsOf(source, tell) });
      else keep(asImported(document, [convertItem(source, { options, tell })], id), tell);
    });
    await breathe({ step: "Converting", done: index + 1 - beings.length, total });
  }

  // References are resolved once every file is read: among the files, then the room's library, then the catalogue.
  const missing = new Set(
    beings.flatMap(({ listed }) =>
      listed.flatMap(({ wants }) => (wants && !byKey.has(wants.key) ? wants.key : [])),
    ),
  );
  const elsewhere = new Map((await lookUp([...missing])).map((entry) => [libraryKey(entry), entry]));
  for (const [index, { document, listed }] of beings.entries()) {
    const { path, source } = document;
    const resolve: Resolve = ({ key, code }) => {
      const found = nearest(byKey.get(key) ?? [], path, code)?.entry ?? elsewhere.get(key);
      const [item = stockByKey(key)] = found?.entries ?? [];
      return item && "description" in item ? item : undefined;
    };
    guarded(remarks, path, (tell) =>
      keep(asImported(document, convertBeing(source, listed, resolve, { options, tell }), id), tell),
    );
    await breathe({ step: "Converting", done: total - beings.length + index, total });
  }
  return { imported, remarks, noteCounts };
}
