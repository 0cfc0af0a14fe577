import * as decoding from "lib0/decoding";
import * as encoding from "lib0/encoding";
import * as Y from "yjs";
import type { Row } from "../storage/store";
import { deletedRanges, inspect, type Outline, type Range } from "./inspect";

/** Which clocks and deletions a document has: all that an open room remembers of it. */
export class Contents {
  pieces = 0;
  #clocks = new Map<number, number>();
  /** By client: sorted, and no two touching. */
  readonly #deleted = new Map<number, Range[]>();

  /** The summary that a compacted row carries, so that opening a room need not decode the document. */
  static summarise(doc: Y.Doc, pieces: number): Uint8Array {
    return encoding.encode((encoder) => {
      encoding.writeVarUint(encoder, pieces);
      encoding.writeUint8Array(encoder, Y.encodeSnapshot(Y.snapshot(doc)));
    });
  }

  addRow({ data, summary }: Row): void {
    if (!summary) return this.add(inspect(data, Infinity));
    const decoder = decoding.createDecoder(summary);
    const pieces = decoding.readVarUint(decoder);
    const { sv, ds } = Y.decodeSnapshot(decoding.readTailAsUint8Array(decoder));
    this.#clocks = sv;
    this.#deleted.clear();
    this.pieces = 0;
    this.add({ added: [], deleted: deletedRanges(ds), pieces });
  }

  add({ added, deleted, pieces }: Outline): void {
    this.pieces += pieces;
    for (const { client, from, to } of added) {
      // A range past a gap does not count, so its author is asked for it again along with the gap.
      const clock = this.#clocks.get(client) ?? 0;
      if (from <= clock && to > clock) this.#clocks.set(client, to);
    }
    for (const range of deleted) this.#addDeleted(range);
  }

  has({ added, deleted }: Outline): boolean {
    return (
      added.every(({ client, to }) => to <= (this.#clocks.get(client) ?? 0)) &&
      deleted.every(({ client, from, to }) => {
        const ranges = this.#deleted.get(client) ?? [];
        const range = ranges[firstReaching(ranges, to)];
        return range !== undefined && range.from <= from;
      })
    );
  }

  stateVector(): Uint8Array {
    return Y.encodeStateVector(this.#clocks);
  }

  #addDeleted({ client, from, to }: Range): void {
    const ranges = this.#deleted.get(client) ?? [];
    this.#deleted.set(client, ranges);
    const start = firstReaching(ranges, from);
    let end = start;
    for (let next = ranges[end]; next && next.from <= to; next = ranges[++end]) {
      from = Math.min(from, next.from);
      to = Math.max(to, next.to);
    }
    ranges.splice(start, end - start, { client, from, to });
  }
}

/** The index of the first range that ends at or after `clock`. */
function firstReaching(ranges: Range[], clock: number): number {
  let [low, high] = [0, ranges.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((ranges[middle]?.to ?? clock) < clock) low = middle + 1;
    else high = middle;
  }
  return low;
}
