import { setImmediate } from "node:timers/promises";
import type { Context } from "../context";
import { documentRetired, Refusal } from "../refusal";
import { isDiskFull, type Presence } from "../storage/store";
import { Attendance } from "./attendance";
import { Ledger, Rewound } from "./ledger";
import type { Peer } from "./peer";
import * as wire from "./wire";

type From<Type> = Extract<wire.Request, { type: Type }> & { peer: Peer };
type Edit = From<"write" | "saved">;
/** Edits that arrive in a row are stored together. */
type Job = { edits: Edit[] } | { run: () => Promise<unknown>; peer?: Peer };

/**
 * The sockets open on one document. Its jobs run one at a time, in order of arrival, and nothing is sent
 * before it is stored: so every socket hears of updates in stored order.
 */
export class Room {
  readonly peers = new Set<Peer>();
  /** Settles once no job is left. */
  #working: Promise<void> | undefined;
  #ledger: Ledger;
  #closing = false;
  readonly #attendance = new Attendance();
  readonly #jobs: Job[] = [];
  readonly #catchUpJob = { run: () => this.#ledger.read() };
  readonly #context: Context;
  readonly #onDeserted: () => void;

  constructor(
    readonly id: string,
    context: Context,
    onDeserted: () => void,
  ) {
    this.#context = context;
    this.#onDeserted = onDeserted;
    this.#ledger = this.#newLedger();
    this.fetchPresence();
  }

  get bytes(): number {
    return this.#ledger.bytes;
  }

  enter(peer: Peer): void {
    this.peers.add(peer);
    this.#tellPresence(peer);
  }

  leave(peer: Peer): void {
    this.peers.delete(peer);
    this.#announce(this.#attendance.leave(peer));
    // An empty job, so that the room is given up only after those ahead of it.
    this.afterJobs(() => {});
  }

  receive(peer: Peer, request: wire.Request): void {
    if (this.#closing) return;
    switch (request.type) {
      case "presence":
        return this.#announce(this.#attendance.hear(request.entries, peer));
      case "queryPresence":
        return this.#tellPresence(peer);
      case "join":
        return this.#queue({ peer, run: () => this.#answerJoin(peer, request.stateVector) });
      case "retire":
        return this.#queue({ peer, run: () => this.#ledger.retire() });
      default: {
        const last = this.#jobs.at(-1);
        if (last && "edits" in last) last.edits.push({ ...request, peer });
        else this.#queue({ edits: [{ ...request, peer }] });
      }
    }
  }

  /** Relays whatever other nodes have stored. */
  catchUp(): void {
    if (this.#jobs.at(-1) !== this.#catchUpJob) this.#queue(this.#catchUpJob);
  }

  fetchPresence(): void {
    this.#context.store.cluster?.presence(this.id).then((entries) => {
      const news = this.#attendance.hear(entries);
      if (news.length > 0) this.#broadcast(wire.presenceMessage(news));
    }, this.#logFailure);
  }

  heartbeat(): void {
    for (const peer of this.peers) peer.ping();
    this.#attendance.tidy();
    if (this.#context.store.cluster) this.catchUp();
  }

  /** Finishes the jobs in hand, then tells every socket to come back later. */
  async close(): Promise<void> {
    this.#closing = true;
    await this.#working;
    for (const peer of this.peers) peer.refuse(new Refusal("restarting", "The server is restarting."));
  }

  /** Calls back once the jobs now in hand are done. */
  afterJobs(callback: () => void): void {
    this.#queue({ run: async () => callback() });
  }

  #newLedger(): Ledger {
    return new Ledger(this.id, this.#context, (update) => this.#broadcast(wire.updateMessage(update)));
  }

  #queue(job: Job): void {
    this.#jobs.push(job);
    this.#working ??= this.#work();
  }

  async #work(): Promise<void> {
    // Lets the rest of the same packet arrive: an update usually has its `saved` right behind it.
    await Promise.resolve();
    for (let job = this.#jobs.shift(); job; job = this.#jobs.shift()) {
      try {
        if ("edits" in job) await this.#store(job.edits);
        else if (!job.peer?.refused) await job.run();
      } catch (error) {
        this.#fail(job, error);
      }
      if (this.#ledger.retired) for (const peer of this.peers) this.#tellRetired(peer);
      // SQLite answers at once, so a long queue would otherwise starve the other rooms.
      if (this.#jobs.length > 0) await setImmediate();
    }
    this.#working = undefined;
    if (this.peers.size === 0) this.#onDeserted();
  }

  async #answerJoin(peer: Peer, stateVector: Uint8Array): Promise<void> {
    const done = this.#context.metrics.joinSeconds.startTimer();
    peer.send(wire.step2Message(await this.#ledger.missingFrom(stateVector)));
    peer.send(wire.step1Message(this.#ledger.contents.stateVector()));
    done();
  }

  async #store(edits: Edit[]): Promise<void> {
    const ledger = this.#ledger;
    const writes = edits.filter((edit) => edit.type === "write");
    await ledger.prepare(writes);
    const accepted: From<"write">[] = [];
    for (const write of writes) {
      if (write.peer.refused || ledger.contents.has(write.outline)) continue;
      const refusal = ledger.judge(write, accepted, write.peer.address);
      if (refusal) write.peer.refuse(refusal);
      else accepted.push(write);
    }
    if (accepted.length === 0) await ledger.read();
    else if ((await ledger.append(accepted)) === "retired") {
      for (const { peer } of accepted.splice(0)) peer.refuse(documentRetired());
    }
    const stored = new Set<Edit>(accepted);
    for (const edit of edits) {
      if (edit.type === "saved") {
        edit.peer.knowsOurMessages = true;
        edit.peer.send(wire.savedMessage(edit.mark));
      } else if (stored.has(edit)) this.#broadcast(wire.updateMessage(edit.update), edit.peer);
    }
    if (ledger.isDueForCompaction)
      this.#queue({ run: async () => ledger.isDueForCompaction && ledger.compact() });
  }

  /** Closes the sockets that were waiting for the job. They reconnect, and send again what is not stored. */
  #fail(job: Job, error: unknown): void {
    this.#logFailure(error);
    const refusal = isDiskFull(error)
      ? new Refusal("storageFull", "The server's disk is full.")
      : new Refusal("storageFailed", "The server cannot reach its storage.");
    for (const { peer } of "edits" in job ? job.edits : [job]) peer?.refuse(refusal);
    if (!(error instanceof Rewound)) return;
    for (const peer of this.peers) peer.refuse(refusal);
    this.#ledger = this.#newLedger();
  }

  readonly #logFailure = (err: unknown): void =>
    this.#context.log.error({ err, document: this.id }, "Storage failed");

  #tellRetired(peer: Peer): void {
    if (!peer.knowsOurMessages || peer.toldRetired) return;
    peer.toldRetired = true;
    peer.send(wire.RETIRED_MESSAGE);
  }

  #tellPresence(peer: Peer): void {
    const entries = this.#attendance.all();
    if (entries.length > 0) peer.send(wire.presenceMessage(entries));
  }

  /** The sender hears it too: a stock client that hears nothing for 30 seconds hangs up. */
  #announce(news: Presence[]): void {
    if (news.length === 0) return;
    this.#broadcast(wire.presenceMessage(news));
    this.#context.store.cluster?.sharePresence(this.id, news).catch(this.#logFailure);
  }

  #broadcast(message: Uint8Array, except?: Peer): void {
    for (const peer of this.peers) if (peer !== except) peer.send(message);
  }
}
