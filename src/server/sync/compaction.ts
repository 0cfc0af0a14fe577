import * as Y from "yjs";
import type { Context } from "../context";
import type { Row } from "../storage/store";
import { Contents } from "./contents";
import { inspect } from "./inspect";

/** Only applying an update proves that it can be applied. Gives the document, or the row at which that failed. */
export function build(rows: Row[]): Y.Doc | { row: Row; err: unknown } {
  const doc = new Y.Doc();
  for (const row of rows) {
    try {
      Y.applyUpdate(doc, row.data);
    } catch (err) {
      return { row, err };
    }
  }
  return doc;
}

/**
 * One row in place of many. It takes a real document, since merging alone keeps deleted content.
 * An update that cannot be applied is left out, and logged.
 *
 * `pieces` is how many the rows hold. Compacting can only lower that, so it is counted anew only when it matters.
 */
export function compacted(id: string, rows: Row[], { log, limits }: Context, pieces = 0): Row {
  const [first] = rows;
  if (first?.summary && rows.length === 1) return first;
  const usable = new Set(rows);
  let built = build(rows);
  while (!(built instanceof Y.Doc)) {
    const { row, err } = built;
    if (row.summary) throw err;
    log.error({ err, document: id, seq: row.seq }, "Left out an update that cannot be applied");
    usable.delete(row);
    built = build([...usable]);
  }
  const data = Y.encodeStateAsUpdate(built);
  const left = pieces > limits.documentPieces / 2 ? inspect(data, Infinity).pieces : pieces;
  return { seq: rows.at(-1)?.seq ?? 0, data, summary: Contents.summarise(built, left) };
}
