import type { WebSocket } from "ws";
import type { Context } from "../context";
import { Refusal } from "../refusal";
import { MessageRate } from "./message-rate";

/** One socket, and the limits that keep it from hurting the others. */
export class Peer {
  /** Nothing more that it sent is acted on, so it is never told that a refused write was saved. */
  refused = false;
  /** It has sent `saved`, so it understands our own messages. */
  knowsOurMessages = false;
  toldRetired = false;
  #answeredPing = true;
  readonly #rate: MessageRate;
  readonly #socket: WebSocket;
  readonly #document: { id: string; bytes: number };
  readonly #context: Context;

  constructor(
    socket: WebSocket,
    readonly address: string,
    document: { id: string; bytes: number },
    context: Context,
  ) {
    this.#socket = socket;
    this.#document = document;
    this.#context = context;
    this.#rate = new MessageRate(context.limits, performance.now());
  }

  /** Counts a message against the rate limit, and says whether to act on it. */
  admit(): boolean {
    if (!this.#rate.allows(performance.now())) {
      const { messagesPerSecond } = this.#context.limits;
      this.refuse(new Refusal("tooFast", `A connection may send ${messagesPerSecond} messages a second.`));
    }
    return !this.refused;
  }

  send(message: Uint8Array): void {
    if (this.refused) return;
    if (this.#socket.bufferedAmount <= this.#document.bytes + this.#context.limits.unreadBytes) {
      return this.#socket.send(message);
    }
    this.refuse(new Refusal("slowReader", "The connection fell too far behind."));
    // A close frame would only queue behind everything else that it has not read.
    this.#socket.terminate();
  }

  refuse({ kind, code, message }: Refusal): void {
    if (this.refused) return;
    this.refused = true;
    if (kind !== "restarting") {
      this.#context.metrics.refusals.inc({ cause: kind });
      this.#context.log.warn({ document: this.#document.id, address: this.address, cause: kind }, message);
    }
    this.#socket.close(code, message);
  }

  /** Drops the socket if the last ping went unanswered. */
  ping(): void {
    if (!this.#answeredPing) return this.#socket.terminate();
    this.#answeredPing = false;
    this.#socket.ping();
  }

  heard(): void {
    this.#answeredPing = true;
  }
}
