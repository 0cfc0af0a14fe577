import { CLOSE } from "../protocol/messages";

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
