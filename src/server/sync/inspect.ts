import * as decoding from "lib0/decoding";
import * as Y from "yjs";

export type Range = { client: number; from: number; to: number };

/** What an update touches, without its content. */
export type Outline = { added: Range[]; deleted: Range[]; pieces: number };

export class TooManyPieces extends Error {}

/** Far below the depth at which a browser's decoder would run out of stack. */
const MAX_NESTING = 200;

/** lib0's tags for the values that hold others. */
const ANY = { array: 117, object: 118 };
const ANY_VALUE = {};

/**
 * Decodes an update and throws unless Yjs could have written it. The server holds no document to try it on,
 * so this is where updates that decode, but would throw in every client that applies them, are stopped.
 */
export function inspect(update: Uint8Array, maxPieces: number): Outline {
  const { structs, ds } = decodeWithin(update, maxPieces);
  const added: Range[] = [];
  const clients = new Set<number>();
  let previous: Y.ID | undefined;
  for (const struct of structs) {
    const { client, clock } = struct.id;
    const to = clock + struct.length;
    const continues = previous?.client === client && previous.clock === clock;
    if (!continues && clients.has(client)) throw new Error("A client is listed twice");
    clients.add(client);
    previous = Y.createID(client, to);
    checkRange(client, clock, to);
    if (struct instanceof Y.Item) checkLinks(struct);
    else if (!(struct instanceof Y.GC)) continue;
    const last = added.at(-1);
    if (last?.client === client && last.to === clock) last.to = to;
    else added.push({ client, from: clock, to });
  }
  const deleted = deletedRanges(ds);
  for (const { client, from, to } of deleted) checkRange(client, from, to);
  return { added, deleted, pieces: counted.pieces };
}

export const deletedRanges = ({ clients }: Y.Snapshot["ds"]): Range[] =>
  [...clients].flatMap(([client, items]) =>
    items.map(({ clock, len }) => ({ client, from: clock, to: clock + len })),
  );

function checkRange(client: number, from: number, to: number): void {
  if (!Number.isSafeInteger(client) || !Number.isSafeInteger(to) || to <= from)
    throw new Error("An impossible range");
}

function checkLinks({ id, origin, rightOrigin, parent }: Y.Item): void {
  for (const link of [origin, rightOrigin, parent]) {
    if (link instanceof Y.ID && link.client === id.client && link.clock >= id.clock) {
      throw new Error("An item refers to its own future");
    }
  }
}

const counted = { pieces: 0, max: 0 };

function count(): void {
  if (++counted.pieces > counted.max) throw new TooManyPieces();
}

function decodeWithin(update: Uint8Array, max: number): ReturnType<typeof Y.decodeUpdate> {
  Object.assign(counted, { pieces: 0, max });
  return Y.decodeUpdateV2(update, CountingDecoder);
}

/** Counts each piece before Yjs allocates it. */
class CountingDecoder extends Y.UpdateDecoderV1 {
  override readInfo(): number {
    count();
    return super.readInfo();
  }

  override readDsLen(): number {
    count();
    return super.readDsLen();
  }

  /** Checks the value without building it: nothing here looks at content. */
  override readAny(): unknown {
    skipValue(this.restDecoder, 0);
    return ANY_VALUE;
  }
}

function skipValue(decoder: decoding.Decoder, depth: number): void {
  count();
  if (depth > MAX_NESTING) throw new Error("A value is nested too deeply");
  const type = decoding.peekUint8(decoder);
  if (type !== ANY.array && type !== ANY.object) return void decoding.readAny(decoder);
  decoding.readUint8(decoder);
  for (let left = decoding.readVarUint(decoder); left > 0; left--) {
    if (type === ANY.object) decoding.readVarString(decoder);
    skipValue(decoder, depth + 1);
  }
}
