import { inMegabytes, type Limits } from "./limits";
import { Refusal } from "./refusal";

/** The two limits that span documents: total storage, and new documents per address and day. */
export class Quotas {
  /** Measured now and then, and counted up in between. */
  storedBytes = 0;
  #day = "";
  readonly #created = new Map<string, number>();
  readonly #limits: Limits;
  readonly #today: () => string;

  constructor(limits: Limits, today: () => string) {
    this.#limits = limits;
    this.#today = today;
  }

  /** Counts a write, or says why it cannot be taken. `creator` is the address, if it makes a new document. */
  take(bytes: number, creator?: string): Refusal | undefined {
    const { storageBytes, newDocumentsPerDay } = this.#limits;
    if (this.storedBytes + bytes > storageBytes) {
      return new Refusal("storageFull", `The server has used its ${inMegabytes(storageBytes)} of storage.`);
    }
    if (creator !== undefined) {
      if (this.#day !== this.#today()) this.#created.clear();
      this.#day = this.#today();
      const count = this.#created.get(creator) ?? 0;
      if (count >= newDocumentsPerDay) {
        return new Refusal(
          "tooManyDocuments",
          `One address may make ${newDocumentsPerDay} new documents a day.`,
        );
      }
      this.#created.set(creator, count + 1);
    }
    this.storedBytes += bytes;
    return undefined;
  }
}
