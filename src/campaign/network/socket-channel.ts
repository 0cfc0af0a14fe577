import { batch } from "@preact/signals-core";
import * as decoding from "lib0/decoding";
import * as encoding from "lib0/encoding";
import { messageYjsSyncStep1 } from "y-protocols/sync";
import { WebsocketProvider } from "y-websocket";
import { documentId, KEY_SUBPROTOCOL_PREFIX } from "../../protocol/keys";
import { CLOSE, MESSAGE } from "../../protocol/messages";
import { Channel } from "./channel";

export type SocketOptions = {
  /** The server's HTTP origin. */
  server: string;
  /** Loads the browser's copy of a document and keeps it up to date. Resolves to whether there was one. */
  cache?: (id: string, channel: Channel) => Promise<boolean>;
  /** Outside a browser. */
  WebSocket?: typeof WebSocket;
};

const BEAT_MS = 1_000;
const QUIET_MS = 10_000;
const PATIENCE_MS = 10_000;
/** After a sleep a dead socket still looks open, so it gets little time to prove otherwise. */
const WAKING_PATIENCE_MS = 1_500;
const SLEEP_MS = 5_000;

/** A document kept in step with the server over the y-websocket protocol. */
export class SocketChannel extends Channel {
  readonly provider: WebsocketProvider;
  readonly #heart: ReturnType<typeof setInterval>;
  #lastBeat = Date.now();
  #deadline = Infinity;
  #toConfirm: number | undefined;
  #closed = false;

  constructor(key: string, { server, cache, WebSocket }: SocketOptions) {
    super();
    const id = documentId(key);
    this.provider = new WebsocketProvider(`${server.replace(/^http/, "ws")}/sync`, id, this.doc, {
      awareness: this.awareness,
      protocols: [KEY_SUBPROTOCOL_PREFIX + key],
      WebSocketPolyfill: WebSocket,
      connect: false,
      // Its tab-to-tab shortcut would show an edit that the server has not stored.
      disableBc: true,
      maxBackoffTime: 2_000,
      shouldReconnect: ({ code }) => code !== CLOSE.retired && code !== CLOSE.tooLarge,
    });
    this.#listen();
    this.#heart = setInterval(() => this.#beat(), BEAT_MS);
    // The cache comes first, or loading it would send the whole document to the server.
    void (cache?.(id, this) ?? Promise.resolve(false)).then((cached) => {
      if (this.#closed) return;
      if (cached) this.loaded.value = true;
      this.provider.connect();
    });
  }

  retire(): void {
    this.#send(MESSAGE.retired);
    this.changed();
  }

  /** Call when the page wakes or the network returns. */
  wake(): void {
    if (!this.provider.shouldConnect) return;
    if (!this.rejoined) return this.#reconnect();
    this.state.value = "catchingUp";
    this.#deadline = Date.now() + WAKING_PATIENCE_MS;
    this.probe();
  }

  override close(): void {
    this.#closed = true;
    clearInterval(this.#heart);
    this.provider.destroy();
    super.close();
  }

  protected confirm(change: number): void {
    const queued = this.#toConfirm !== undefined;
    this.#toConfirm = change;
    // Waits for the provider to send the changes themselves, and lets a burst share one question.
    if (!queued)
      queueMicrotask(() => {
        if (this.rejoined) this.#send(MESSAGE.saved, this.#toConfirm);
        this.#toConfirm = undefined;
        this.#deadline = Math.min(this.#deadline, Date.now() + PATIENCE_MS);
      });
  }

  #listen(): void {
    const { provider } = this;
    const handlers = provider.messageHandlers;
    const sync = handlers[MESSAGE.sync];
    handlers[MESSAGE.sync] = (encoder, decoder, ...rest) => {
      const ahead = decoding.clone(decoder);
      batch(() => {
        if (decoding.readVarUint(ahead) === messageYjsSyncStep1) {
          this.rejoin(decoding.readVarUint8Array(ahead));
          this.probe();
        }
        sync?.(encoder, decoder, ...rest);
        if (provider.synced) this.loaded.value = true;
      });
    };
    handlers[MESSAGE.saved] = (_encoder, decoder) => {
      this.#deadline = Infinity;
      this.confirmed(decoding.readVarUint(decoder));
    };
    handlers[MESSAGE.retired] = () => void (this.retired.value = true);

    this.doc.on("update", (_update, origin) => origin !== provider && this.changed());
    provider.on("status", ({ status }) => {
      if (status !== "connected") return;
      this.state.value = "catchingUp";
      // Awareness ignores a state whose clock it has seen, which would hide everyone until each next speaks.
      const { meta, clientID } = this.awareness;
      for (const client of meta.keys()) if (client !== clientID) meta.delete(client);
      this.awareness.setLocalState(this.awareness.getLocalState());
    });
    provider.on("connection-close", (event) => {
      this.#deadline = Infinity;
      this.disconnected();
      if (event?.code === CLOSE.retired) this.retired.value = true;
      else if (event && event.code >= CLOSE.malformed) this.trouble.value = event.reason;
    });
  }

  #send(type: number, number?: number): void {
    if (!this.provider.wsconnected) return;
    const encoder = encoding.createEncoder();
    encoding.writeVarUint(encoder, type);
    if (number !== undefined) encoding.writeVarUint(encoder, number);
    this.provider.ws?.send(encoding.toUint8Array(encoder));
  }

  #beat(): void {
    const now = Date.now();
    const slept = now - this.#lastBeat > SLEEP_MS;
    this.#lastBeat = now;
    if (!this.rejoined) return;
    const heard = this.provider.wsLastMessageReceived;
    if (slept) this.wake();
    else if (now > this.#deadline && !this.#uploading()) this.#reconnect();
    else if (now - heard > QUIET_MS && this.#deadline === Infinity) this.probe();
  }

  /** A large change on a slow line holds up the answer without the socket being dead. */
  #uploading(): boolean {
    return (this.provider.ws?.bufferedAmount ?? 0) > 100_000;
  }

  #reconnect(): void {
    this.provider.disconnect();
    this.state.value = "catchingUp";
    this.provider.connect();
  }
}
