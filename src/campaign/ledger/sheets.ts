import { computed, type ReadonlySignal } from "@preact/signals-core";
import {
  clockSchema,
  settingsSchema,
  SHELF,
  TABLE,
  tableEntrySchema,
  type TableEntry,
} from "../../play/core/table";
import { assemble, type Being } from "../../rules/being/being";
import { entrySchema } from "../../rules/schema/entry";
import type { Problems } from "../documents/problems";
import { stableList } from "../documents/tracking";
import { Fold } from "./fold";
import type { Ledger } from "./ledger";

type TableEntryOf<Type> = Extract<TableEntry, { type: Type }>;

export const USUAL_SETTINGS = settingsSchema.parse({ type: "settings", id: "settings" });
export const CLOCK_AT_ZERO = clockSchema.parse({ type: "clock", id: "clock" });

/** Beings and the table's own entries, each worked out from the ledger when first read and cached until it changes. */
export class Sheets {
  readonly beingIds: ReadonlySignal<string[]>;
  readonly #ledger: Ledger;
  readonly #problems: Problems;
  readonly #beings = new Map<string, ReadonlySignal<Being | undefined>>();
  readonly #table: ReadonlySignal<TableEntry[]>;

  constructor(ledger: Ledger, problems: Problems) {
    this.#ledger = ledger;
    this.#problems = problems;
    // Settings and clock are there from the start without being written, so start-up never saves a default.
    const table = new Fold(tableEntrySchema, problems, [USUAL_SETTINGS, CLOCK_AT_ZERO]);
    this.#table = computed(() => table.entries(ledger.lines(TABLE)));
    this.beingIds = stableList(() =>
      ledger
        .subjects()
        .filter((id) => id !== TABLE && id !== SHELF && this.being(id))
        .sort(),
    );
  }

  being(id: string): Being | undefined {
    let being = this.#beings.get(id);
    if (!being) {
      const fold = new Fold(entrySchema, this.#problems);
      being = computed(() => (id === TABLE ? undefined : assemble(id, fold.entries(this.#ledger.lines(id)))));
      this.#beings.set(id, being);
    }
    return being.value;
  }

  tableEntries<Type extends TableEntry["type"]>(type: Type): ReadonlySignal<TableEntryOf<Type>[]> {
    return stableList(() =>
      this.#table.value.filter((entry): entry is TableEntryOf<Type> => entry.type === type),
    );
  }
}
