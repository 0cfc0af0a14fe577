import { CLOSE } from "../protocol/messages";
import { inMegabytes, type Limits } from "./limits";

/** Ours, and the standard codes for troubles that reconnecting will cure. */
const CODES = { ...CLOSE, storageFailed: 1011, restarting: 1012, slowReader: 1013 };

/** Why a socket is closed. The message is the close reason, which holds at most 123 bytes. */
export class Refusal extends Error {
  readonly code: number;

  constructor(
    readonly kind: keyof typeof CODES,
    message: string,
  ) {
    super(message);
    this.code = CODES[kind];
  }
}

export const documentTooLarge = ({ documentBytes }: Limits): Refusal =>
  new Refusal("tooLarge", `A document may hold at most ${inMegabytes(documentBytes)}.`);

export const tooManyPieces = ({ documentPieces }: Limits): Refusal =>
  new Refusal("tooLarge", `A document may hold at most ${documentPieces} items and values.`);

export const documentRetired = (): Refusal =>
  new Refusal("retired", "This document has been replaced. It can be read but not changed.");
