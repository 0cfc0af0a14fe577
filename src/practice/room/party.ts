import type { Player } from "@owlbear-rodeo/sdk";
import { signal } from "@preact/signals-core";
import type { Awareness } from "y-protocols/awareness";
import { steady } from "../steady";

export type Broadcast = { channel: string; data: unknown; connectionId: string };

type Numbered = Broadcast & { number: number };
type Presence = { player?: Player; outbox?: Numbered[] };

/** Awareness keeps only the latest state, so a message stays in its sender's outbox for a while. */
const OUTBOX_MS = 2000;

/** The other connections to the room, and the broadcasts between them. */
export class Party {
  readonly #awareness: Awareness;
  readonly #others = signal<Player[]>([]);
  readonly #heard = new Map<number, number>();
  #outbox: Numbered[] = [];
  #sent = 0;

  /** Never this connection, but the same user's other tabs. */
  readonly players = steady(() => this.#others.value);

  constructor(awareness: Awareness, hear: (broadcast: Broadcast) => void) {
    this.#awareness = awareness;
    const read = (): void => {
      const states = [...(awareness.getStates() as Map<number, Presence>)];
      const others = states.filter(([client]) => client !== awareness.clientID);
      this.#others.value = others.flatMap(([, { player }]) => player ?? []);
      for (const [client, { outbox = [] }] of others) {
        for (const message of outbox) {
          if (message.number <= (this.#heard.get(client) ?? 0)) continue;
          this.#heard.set(client, message.number);
          hear(message);
        }
      }
    };
    awareness.on("change", read);
    read();
  }

  show(player: Player): void {
    this.#awareness.setLocalStateField("player", player);
  }

  send(broadcast: Broadcast): void {
    this.#post([...this.#outbox, { ...broadcast, number: ++this.#sent }]);
    setTimeout(() => this.#post(this.#outbox.slice(1)), OUTBOX_MS);
  }

  #post(outbox: Numbered[]): void {
    this.#outbox = outbox;
    this.#awareness.setLocalStateField("outbox", outbox);
  }
}
