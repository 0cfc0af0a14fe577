import * as decoding from "lib0/decoding";
import * as encoding from "lib0/encoding";
import { messageYjsSyncStep1, messageYjsSyncStep2, messageYjsUpdate } from "y-protocols/sync";
import * as Y from "yjs";
import { MESSAGE } from "../../protocol/messages";
import { inMegabytes, MB, type Limits } from "../limits";
import { Refusal, tooManyPieces } from "../refusal";
import type { Presence } from "../storage/store";
import { inspect, TooManyPieces, type Outline } from "./inspect";

export type Request =
  | { type: "join"; stateVector: Uint8Array }
  | { type: "write"; update: Uint8Array; outline: Outline }
  | { type: "saved"; mark: number }
  | { type: "retire" }
  | { type: "presence"; entries: Presence[] }
  | { type: "queryPresence" };

/** One client per browser tab that ever wrote: a megabyte is a hundred thousand of them. */
const MAX_STATE_VECTOR_BYTES = MB;

export function readRequest(message: Uint8Array, limits: Limits): Request | Refusal {
  try {
    const decoder = decoding.createDecoder(message);
    const type = decoding.readVarUint(decoder);
    switch (type) {
      case MESSAGE.sync:
        return readSync(decoder, limits);
      case MESSAGE.awareness:
        return readPresence(readBytes(decoder), limits);
      case MESSAGE.queryAwareness:
        return { type: "queryPresence" };
      case MESSAGE.saved:
        return { type: "saved", mark: readCount(decoder) };
      case MESSAGE.retired:
        return { type: "retire" };
      default:
        return new Refusal("malformed", "The server got a kind of message that it does not know.");
    }
  } catch (error) {
    if (error instanceof TooManyPieces) return tooManyPieces(limits);
    return new Refusal("malformed", "The server got a message that it cannot read.");
  }
}

function readSync(decoder: decoding.Decoder, limits: Limits): Request {
  const step = decoding.readVarUint(decoder);
  const payload = readBytes(decoder);
  if (step === messageYjsSyncStep2 || step === messageYjsUpdate) {
    return { type: "write", update: payload, outline: inspect(payload, limits.documentPieces) };
  }
  if (step !== messageYjsSyncStep1 || payload.length > MAX_STATE_VECTOR_BYTES)
    throw new Error("Not a sync step");
  Y.decodeStateVector(payload);
  return { type: "join", stateVector: payload };
}

function readPresence(payload: Uint8Array, { awarenessBytes }: Limits): Request | Refusal {
  if (payload.length > awarenessBytes) {
    return new Refusal("tooLarge", `An awareness message may hold at most ${inMegabytes(awarenessBytes)}.`);
  }
  const decoder = decoding.createDecoder(payload);
  const entries: Presence[] = [];
  for (let left = decoding.readVarUint(decoder); left > 0; left--) {
    const [client, clock] = [readCount(decoder), readCount(decoder)];
    // Parsed here, or text that is not JSON would throw in every other client.
    entries.push({ client, clock, state: JSON.stringify(JSON.parse(decoding.readVarString(decoder))) });
  }
  return { type: "presence", entries };
}

function readCount(decoder: decoding.Decoder): number {
  const count = decoding.readVarUint(decoder);
  if (!Number.isSafeInteger(count)) throw new Error("Not a count");
  return count;
}

function readBytes(decoder: decoding.Decoder): Uint8Array {
  const bytes = decoding.readVarUint8Array(decoder);
  if (decoder.pos > decoder.arr.length) throw new Error("Cut short");
  return bytes;
}

function message(numbers: number[], payload?: Uint8Array): Uint8Array {
  const head = encoding.encode((encoder) => {
    for (const number of numbers) encoding.writeVarUint(encoder, number);
    if (payload) encoding.writeVarUint(encoder, payload.length);
  });
  return Buffer.concat(payload ? [head, payload] : [head]);
}

export const step1Message = (vector: Uint8Array): Uint8Array =>
  message([MESSAGE.sync, messageYjsSyncStep1], vector);
export const step2Message = (update: Uint8Array): Uint8Array =>
  message([MESSAGE.sync, messageYjsSyncStep2], update);
export const updateMessage = (update: Uint8Array): Uint8Array =>
  message([MESSAGE.sync, messageYjsUpdate], update);
export const savedMessage = (mark: number): Uint8Array => message([MESSAGE.saved, mark]);
export const RETIRED_MESSAGE = message([MESSAGE.retired]);

export function presenceMessage(entries: Presence[]): Uint8Array {
  const payload = encoding.encode((encoder) => {
    encoding.writeVarUint(encoder, entries.length);
    for (const { client, clock, state } of entries) {
      encoding.writeVarUint(encoder, client);
      encoding.writeVarUint(encoder, clock);
      encoding.writeVarString(encoder, state);
    }
  });
  return message([MESSAGE.awareness], payload);
}
