import type { Presence } from "../storage/store";
import type { Peer } from "./peer";

const GONE = "null";
/** Clients renew their state every 15 seconds, and give up on another's after 30. */
const FORGET_AFTER_MS = 30_000;
/** A socket speaks for one client, and for a few more while it echoes those of other nodes. */
const MAX_CLIENTS_PER_PEER = 8;

type Entry = Presence & { owner: Peer | undefined; heardAt: number };

/** A room's Yjs awareness: who is here, and whose socket each came on. */
export class Attendance {
  readonly #entries = new Map<number, Entry>();

  /**
   * Those who just left are included. A client that hears of its own leaving announces itself with a higher
   * clock, which is what makes the others see it again at once after a reconnect.
   */
  all(): Presence[] {
    return [...this.#entries.values()];
  }

  /** Takes what a socket or another node says, and returns what was news. */
  hear(said: Presence[], owner?: Peer): Presence[] {
    let places = owner ? MAX_CLIENTS_PER_PEER - this.#ownedBy(owner).length : Infinity;
    return said.filter(({ client, clock, state }) => {
      const known = this.#entries.get(client);
      const isNews = known
        ? clock > known.clock || (clock === known.clock && state === GONE && known.state !== GONE)
        : state !== GONE;
      if (!isNews || (known?.owner !== owner && state !== GONE && places-- <= 0)) return false;
      const stillOwner = state === GONE ? known?.owner : owner;
      this.#entries.set(client, { client, clock, state, owner: stillOwner, heardAt: Date.now() });
      return true;
    });
  }

  /** Marks everyone who came on this socket as gone, and returns the change. */
  leave(peer: Peer): Presence[] {
    const owned = this.#ownedBy(peer);
    for (const entry of owned) Object.assign(entry, { state: GONE, owner: undefined, heardAt: Date.now() });
    return owned;
  }

  /** Forgets those long gone, and those of a node that has died. */
  tidy(): void {
    for (const { client, owner, state, heardAt } of this.#entries.values()) {
      if ((!owner || state === GONE) && Date.now() - heardAt > FORGET_AFTER_MS) this.#entries.delete(client);
    }
  }

  #ownedBy(peer: Peer): Entry[] {
    return [...this.#entries.values()].filter((entry) => entry.owner === peer);
  }
}
