import * as Y from "yjs";
import type { Row } from "../storage/store";
import { Contents } from "./contents";
import { inspect } from "./inspect";

/** `Y.mergeUpdates` takes quadratic time in the number of updates. */
const MERGE_AT_ONCE = 16;

function merge(updates: Uint8Array[]): Uint8Array {
  if (updates.length <= MERGE_AT_ONCE) return Y.mergeUpdates(updates);
  const half = updates.length >> 1;
  return Y.mergeUpdates([merge(updates.slice(0, half)), merge(updates.slice(half))]);
}

/**
 * What a client with this state vector lacks, as at most two updates: the first row, which is most of the
 * document and goes to a newcomer without being decoded, and the rest merged.
 */
export function missingFrom(rows: Row[], stateVector: Uint8Array): Uint8Array[] {
  const updates = rows.map((row) => row.data);
  const parts = updates.length === 1 ? updates : [...updates.slice(0, 1), merge(updates.slice(1))];
  const isNewcomer = Y.decodeStateVector(stateVector).size === 0;
  return isNewcomer ? parts : parts.map((part) => Y.diffUpdate(part, stateVector));
}

/**
 * One row in place of many. It takes a real document, since merging alone keeps deleted content.
 * An update that Yjs cannot apply is left out, and `onUnusable` told.
 */
export function compacted(rows: Row[], onUnusable: (row: Row, error: unknown) => void): Row {
  const seq = rows.at(-1)?.seq ?? 0;
  const [first] = rows;
  if (first?.summary && rows.length === 1) return first;
  for (let usable = rows; ;) {
    const doc = new Y.Doc();
    let current: Row | undefined;
    try {
      for (current of usable) Y.applyUpdate(doc, current.data);
      const data = Y.encodeStateAsUpdate(doc);
      return { seq, data, summary: Contents.summarise(doc, inspect(data, Infinity).pieces) };
    } catch (error) {
      if (!current || current.summary) throw error;
      onUnusable(current, error);
      usable = usable.filter((row) => row !== current);
    }
  }
}
