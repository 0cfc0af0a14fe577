import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { WebSocket, WebSocketServer } from "ws";
import type { Context } from "../context";
import { offeredKey, syncId } from "../http/access";
import { documentTooLarge, Refusal } from "../refusal";
import type { News } from "../storage/store";
import { Peer } from "./peer";
import { Room } from "./room";
import { readRequest } from "./wire";

/** Room for a sync message's own few bytes around a document of the largest size. */
const ENVELOPE_BYTES = 16;
/** A socket is not read on until a message this large is stored, so a slow disk cannot fill the memory. */
const LARGE_MESSAGE_BYTES = 16 * 1024;
const MESSAGE_TOO_BIG = 1009;

/** Lets sockets in by key, and keeps a room for each document that has any. */
export class Hub {
  readonly #rooms = new Map<string, Room>();
  readonly #sockets: WebSocketServer;
  readonly #context: Context;

  constructor(context: Context) {
    this.#context = context;
    const tooLarge = documentTooLarge(context.limits);
    this.#sockets = new WebSocketServer({
      noServer: true,
      maxPayload: context.limits.documentBytes + ENVELOPE_BYTES,
      handleProtocols: (_, request) => offeredKey(request, syncId(request) ?? "") ?? false,
      // ws refuses an oversized frame by itself, with a code that gives no reason and invites a retry.
      WebSocket: class extends WebSocket {
        override close(code?: number, reason?: string): void {
          if (code === MESSAGE_TOO_BIG) super.close(tooLarge.code, tooLarge.message);
          else super.close(code, reason);
        }
      },
    });
    context.store.cluster?.listen((news) => this.#hear(news));
  }

  upgrade(request: IncomingMessage, stream: Duplex, head: Buffer, address: string): void {
    const id = syncId(request);
    if (id !== undefined && offeredKey(request, id)) {
      return this.#sockets.handleUpgrade(request, stream, head, (socket) =>
        this.#admit(socket, stream, id, address),
      );
    }
    if (id !== undefined) this.#context.metrics.refusals.inc({ cause: "wrongKey" });
    const status = id === undefined ? "404 Not Found" : "401 Unauthorized";
    stream.on("error", () => stream.destroy());
    stream.end(`HTTP/1.1 ${status}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`, () =>
      stream.destroy(),
    );
  }

  heartbeat(): void {
    for (const room of this.#rooms.values()) room.heartbeat();
  }

  /** Stores what has arrived, then closes every socket, cutting off those that take longer than `graceMs`. */
  async close(graceMs: number): Promise<void> {
    const closed = new Promise((resolve) => this.#sockets.close(resolve));
    await Promise.all([...this.#rooms.values()].map((room) => room.close()));
    const impatience = setTimeout(
      () => this.#sockets.clients.forEach((socket) => socket.terminate()),
      graceMs,
    );
    await closed;
    clearTimeout(impatience);
  }

  #admit(socket: WebSocket, stream: Duplex, id: string, address: string): void {
    const { limits, metrics } = this.#context;
    const room = this.#roomFor(id);
    const peer = new Peer(socket, address, room, this.#context);
    socket.on("error", (error) =>
      peer.refuse(
        "code" in error && error.code === "WS_ERR_UNSUPPORTED_MESSAGE_LENGTH"
          ? documentTooLarge(limits)
          : new Refusal("malformed", "The server got a frame that it cannot read."),
      ),
    );
    if (room.peers.size >= limits.connectionsPerDocument) {
      return peer.refuse(
        new Refusal("crowded", `A document may have ${limits.connectionsPerDocument} connections.`),
      );
    }
    // Any bytes are a sign of life: a pong can be stuck behind a long upload.
    stream.on("data", () => peer.heard());
    // Each ping is answered, so pings count towards the rate too.
    socket.on("ping", () => peer.admit());
    socket.on("message", (message: Buffer) => {
      if (!peer.admit()) return;
      const request = readRequest(message, limits);
      if (request instanceof Refusal) peer.refuse(request);
      else room.receive(peer, request);
      if (message.length < LARGE_MESSAGE_BYTES) return;
      socket.pause();
      room.afterJobs(() => socket.resume());
    });
    socket.on("close", () => {
      metrics.connections.dec();
      room.leave(peer);
    });
    metrics.connections.inc();
    room.enter(peer);
  }

  #roomFor(id: string): Room {
    const { rooms } = this.#context.metrics;
    let room = this.#rooms.get(id);
    if (!room) {
      room = new Room(id, this.#context, () => {
        this.#rooms.delete(id);
        rooms.set(this.#rooms.size);
      });
      rooms.set(this.#rooms.set(id, room).size);
    }
    return room;
  }

  #hear(news: News): void {
    const rooms = news.kind === "missed" ? this.#rooms.values() : [this.#rooms.get(news.id)];
    for (const room of rooms) {
      if (news.kind !== "presence") room?.catchUp();
      if (news.kind !== "updates") room?.fetchPresence();
    }
  }
}
