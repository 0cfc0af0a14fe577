import type { Item } from "@owlbear-rodeo/sdk";
import { signal, type ReadonlySignal } from "@preact/signals-core";
import { follow, inherits, type ItemStore } from "./items";

/** Items that only this connection sees. They follow the shared items that they are attached to. */
export class LocalItems implements ItemStore {
  readonly items = signal<Item[]>([]);
  #parents = new Map<string, Item>();

  constructor(shared: ReadonlySignal<Item[]>) {
    shared.subscribe((items) => this.#follow(new Map(items.map((item) => [item.id, item]))));
  }

  write(put: Item[], remove: string[] = []): void {
    const items = new Map([...this.items.peek(), ...put].map((item) => [item.id, item]));
    for (const id of remove) items.delete(id);
    this.items.value = [...items.values()];
  }

  #follow(parents: Map<string, Item>): void {
    const previous = this.#parents;
    this.#parents = parents;
    if (!this.items.peek().some((item) => item.attachedTo)) return;
    this.items.value = this.items.peek().flatMap((item) => {
      const before = previous.get(item.attachedTo ?? "");
      if (!before) return item;
      const after = parents.get(before.id);
      if (after === before) return item;
      if (after) return follow(item, before, after);
      return inherits(item, "DELETE") ? [] : item;
    });
  }
}
