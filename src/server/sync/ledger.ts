import * as Y from "yjs";
import type { Context } from "../context";
import { MB } from "../limits";
import { documentRetired, documentTooLarge, tooManyPieces, type Refusal } from "../refusal";
import { totalLength, type Row } from "../storage/store";
import { Contents } from "./contents";
import type { Outline } from "./inspect";
import { build, compacted } from "./compaction";
import { snapshotIfDue } from "./snapshots";

export type Write = { update: Uint8Array; outline: Outline };

const EMPTY_UPDATE = new Uint8Array([0, 0]);
const DELETION_MARGIN = 1.01;
const COMPACT_AFTER_ROWS = 1000;
const COMPACT_AFTER_BYTES = MB;

/** The database was put back to an older state under a running server. */
export class Rewound extends Error {
  override message = "The store has lost updates that it had acknowledged";
}

/** An open room's view of its stored document. Its methods must run one at a time. */
export class Ledger {
  bytes = 0;
  retired = false;
  readonly contents = new Contents();
  #opened = false;
  /** The last update that the room has been given. */
  #seq = 0;
  #day = "";
  #compactedAt = { seq: 0, bytes: 0 };
  readonly #context: Context;
  /** Called, in stored order, with each update that was found in the store rather than appended here. */
  readonly #onFound: (update: Uint8Array) => void;

  constructor(
    readonly id: string,
    context: Context,
    onFound: (update: Uint8Array) => void,
  ) {
    this.#context = context;
    this.#onFound = onFound;
  }

  /** Catches up with the store, and returns the rows numbered above `after`. */
  async read(after = this.#seq): Promise<Row[]> {
    const { seq, bytes, retired, day, rows } = await this.#context.store.read(this.id, after);
    if (seq < this.#seq) throw new Rewound();
    for (const row of rows) {
      if (row.seq <= this.#seq) continue;
      this.contents.addRow(row);
      if (row.summary) this.#compactedAt = { seq: row.seq, bytes: row.data.length };
      if (this.#opened) this.#onFound(row.data);
    }
    this.bytes = bytes;
    this.retired = retired;
    this.#seq = seq;
    this.#day = day;
    this.#opened = true;
    return rows;
  }

  /** Gets ready to judge these writes. */
  async prepare(writes: Write[]): Promise<void> {
    if (!this.#opened) await this.read();
    const fresh = writes.filter(({ outline }) => !this.contents.has(outline));
    if (fresh.length === 0) return;
    // Compacting frees space, and reveals deletions that no update spelled out but every client resends.
    if (this.#hasLooseRows && (this.retired || this.#excess(fresh))) await this.compact();
    if (this.#seq > 0 && this.#day !== this.#context.today()) await snapshotIfDue(this.id, this.#context);
  }

  /** Why `write` may not be stored along with those already accepted, if there is a reason. */
  judge(write: Write, accepted: Write[], address: string): Refusal | undefined {
    if (this.retired) return documentRetired();
    const creates = this.#seq === 0 && accepted.length === 0;
    return (
      this.#excess([...accepted, write]) ??
      this.#context.quotas.take(write.update.length, creates ? address : undefined)
    );
  }

  /** Stores the writes. Whatever another node stored before them has been found by the time this returns. */
  async append(writes: Write[]): Promise<"stored" | "retired"> {
    const updates = writes.map((write) => write.update);
    const day = this.#context.today();
    const last = await this.#context.store.append(this.id, updates, day);
    if (last === "retired") {
      await this.read();
      return last;
    }
    const first = last - writes.length + 1;
    if (first <= this.#seq) throw new Rewound();
    if (first > this.#seq + 1) await this.#fillGapBefore(first);
    for (const { outline } of writes) this.contents.add(outline);
    this.bytes += totalLength(updates);
    this.#seq = last;
    this.#day = day;
    this.#context.metrics.updates.inc(writes.length);
    return "stored";
  }

  async retire(): Promise<void> {
    await this.#context.store.retire(this.id);
    await this.read();
  }

  get #hasLooseRows(): boolean {
    return this.#seq > this.#compactedAt.seq;
  }

  get isDueForCompaction(): boolean {
    const { seq, bytes } = this.#compactedAt;
    return this.#seq - seq >= COMPACT_AFTER_ROWS || this.bytes > 2 * bytes + COMPACT_AFTER_BYTES;
  }

  /** What a client with this state vector lacks. */
  async missingFrom(stateVector: Uint8Array): Promise<Uint8Array> {
    if (Y.decodeStateVector(stateVector).size === 0) return this.compact();
    // A returning client lacks little, so encoding and storing the whole document for it would be wasted.
    const built = this.#hasLooseRows && build(await this.read(0));
    if (built instanceof Y.Doc) return Y.encodeStateAsUpdate(built, stateVector);
    return Y.diffUpdate(await this.compact(), stateVector);
  }

  /** The whole document as one update that is known to load. Costs only a read unless there are loose rows. */
  async compact(): Promise<Uint8Array> {
    const { store, log, metrics, quotas } = this.#context;
    const rows = await this.read(0);
    if (rows.length === 0) return EMPTY_UPDATE;
    const row = compacted(this.id, rows, this.#context, this.contents.pieces);
    this.contents.addRow(row);
    this.#compactedAt = { seq: row.seq, bytes: row.data.length };
    if (row === rows[0]) return row.data;
    try {
      await store.compact(this.id, row);
      quotas.storedBytes += row.data.length - this.bytes;
      this.bytes = row.data.length;
      metrics.compactions.inc();
    } catch (err) {
      // On a full disk the document can still be read.
      log.error({ err, document: this.id }, "Could not store a compacted document");
    }
    return row.data;
  }

  async #fillGapBefore(first: number): Promise<void> {
    for (const row of (await this.#context.store.read(this.id, this.#seq)).rows) {
      if (row.seq >= first && !row.summary) break;
      this.contents.addRow(row);
      this.bytes += row.data.length;
      this.#onFound(row.data);
    }
  }

  #isWithin(share: number): boolean {
    const { documentBytes, documentPieces } = this.#context.limits;
    return this.bytes <= documentBytes * share && this.contents.pieces <= documentPieces * share;
  }

  #excess(writes: Write[]): Refusal | undefined {
    const { limits } = this.#context;
    // A full document must still take deletions, or it could never be made smaller.
    if (writes.every(({ outline }) => outline.added.length === 0) && this.#isWithin(DELETION_MARGIN))
      return undefined;
    let { bytes } = this;
    let { pieces } = this.contents;
    for (const { update, outline } of writes) {
      bytes += update.length;
      pieces += outline.pieces;
    }
    if (bytes > limits.documentBytes) return documentTooLarge(limits);
    return pieces > limits.documentPieces ? tooManyPieces(limits) : undefined;
  }
}
