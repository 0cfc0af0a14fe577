import * as Y from "yjs";
import type { Context } from "../context";
import type { Row } from "../storage/store";
import { Contents } from "./contents";
import { inspect } from "./inspect";

/**
 * One row in place of many. It takes a real document, since merging alone keeps deleted content, and since
 * only applying an update proves that it can be applied. One that cannot is left out, and logged.
 *
 * `pieces` is how many the rows hold. Compacting can only lower that, so it is counted anew only when it matters.
 */
export function compacted(id: string, rows: Row[], { log, limits }: Context, pieces = 0): Row {
  const [first] = rows;
  if (first?.summary && rows.length === 1) return first;
  const seq = rows.at(-1)?.seq ?? 0;
  for (let usable = rows; ;) {
    const doc = new Y.Doc();
    let current: Row | undefined;
    try {
      for (current of usable) Y.applyUpdate(doc, current.data);
      const data = Y.encodeStateAsUpdate(doc);
      const left = pieces > limits.documentPieces / 2 ? inspect(data, Infinity).pieces : pieces;
      return { seq, data, summary: Contents.summarise(doc, left) };
    } catch (err) {
      if (!current || current.summary) throw err;
      log.error({ err, document: id, seq: current.seq }, "Left out an update that cannot be applied");
      usable = usable.filter((row) => row !== current);
    }
  }
}
