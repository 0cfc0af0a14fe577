import type { SaveState } from "../../play/core/link";
import type { Channel, OpenChannel } from "../network/channel";
import { libraryDocumentKey, volumeKey } from "./keys";
import { Changes } from "./tracking";

const WORST_FIRST: SaveState[] = ["offline", "catchingUp", "saving", "saved"];

/** The open documents of one campaign. */
export class Documents {
  readonly key: string;
  readonly table: Channel;
  readonly #open: OpenChannel;
  readonly #channels = new Map<string, Channel>();
  readonly #openings = new Changes();

  constructor(key: string, open: OpenChannel) {
    this.key = key;
    this.#open = open;
    this.table = this.channel(key);
  }

  channel(key: string): Channel {
    let channel = this.#channels.get(key);
    if (!channel) {
      this.#channels.set(key, (channel = this.#open(key)));
      // A query may be what opens it, and no signal may change while one is reading.
      queueMicrotask(() => this.#openings.touch());
    }
    return channel;
  }

  library(): Channel {
    return this.channel(libraryDocumentKey(this.key));
  }

  volume(volume: string): Channel {
    return this.channel(volumeKey(this.key, volume));
  }

  all(): Channel[] {
    this.#openings.track();
    return [...this.#channels.values()];
  }

  /** "Saved" only when every one of them is. */
  state(): SaveState {
    const states = this.all().map(({ state }) => state.value);
    return WORST_FIRST.find((state) => states.includes(state)) ?? "saved";
  }

  release(key: string): void {
    this.#channels.get(key)?.close();
    this.#channels.delete(key);
    this.#openings.touch();
  }

  close(): void {
    for (const key of this.#channels.keys()) this.release(key);
  }
}
