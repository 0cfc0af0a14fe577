import type * as Y from "yjs";
import * as z from "zod/mini";

/** Raise it, add a migration and commit new fixtures whenever an older release could misread what is stored. */
export const FORMAT = 1;

/**
 * Every document is a few maps of records, and each record is a string of JSON lines. A string is one cheap read
 * for Yjs, and a line is parsed only when somebody needs it.
 */
export const MAPS = [
  "meta",
  "presses",
  "first",
  "undone",
  "cards",
  "faces",
  "volumes",
  "imports",
  "rows",
  "entries",
] as const;

export type Records = Y.Map<unknown>;

export const records = (doc: Y.Doc, name: (typeof MAPS)[number]): Records => doc.getMap(name);

export const toLines = (...values: unknown[]): string =>
  values.map((value) => JSON.stringify(value)).join("\n");

/** Undefined if the text is not JSON of that shape. */
export function readJson<T>(schema: z.ZodMiniType<T>, text: unknown): T | undefined {
  if (typeof text !== "string") return undefined;
  try {
    return schema.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}

const metaSchemas = {
  format: z.int(),
  /** Real time, in milliseconds. */
  lastBackup: z.number(),
  /** The table documents that this one took over from, newest first, and whether it goes back to each by exact copies. */
  replaces: z.array(z.object({ id: z.string(), copied: z.boolean() })),
  /** In the GM document: the keys of the campaigns that this one replaced, newest first. */
  earlier: z.array(z.object({ table: z.string(), gm: z.string(), retired: z.number() })),
};

export type Meta = { [Key in keyof typeof metaSchemas]: z.output<(typeof metaSchemas)[Key]> };

export const readMeta = <Key extends keyof Meta>(doc: Y.Doc, key: Key): Meta[Key] | undefined =>
  readJson(metaSchemas[key] as z.ZodMiniType, records(doc, "meta").get(key)) as Meta[Key] | undefined;

export function writeMeta<Key extends keyof Meta>(doc: Y.Doc, key: Key, value: Meta[Key]): void {
  records(doc, "meta").set(key, toLines(value));
}
