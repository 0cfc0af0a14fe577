import type { Posted } from "../../play/core/card";
import { inStampOrder, type Press } from "./press";

export type Fate = Posted["standing"];

type Flags = { has(key: string): boolean };

/** Which presses stand, and which press holds each attempt at a button. */
export class Standing {
  readonly fates = new Map<string, Fate>();
  readonly holders = new Map<string, Press>();
  readonly #undone: Flags;

  constructor(undone: Flags) {
    this.#undone = undone;
  }

  /** Judges a press after its parent and after every rival that outranks it. */
  judge(press: Press): void {
    const { id, parent, buttons = [] } = press;
    // A parent that is nowhere to be found is no reason to lose its child as well.
    let fate = (parent && this.fates.get(parent)) || "stands";
    if (this.#undone.has(id)) fate = "undone";
    else if (
      fate === "stands" &&
      buttons.some((button) => this.holders.has(button) || this.#undone.has(button))
    ) {
      fate = "overruled";
    }
    this.fates.set(id, fate);
    if (fate === "stands") for (const button of buttons) this.holders.set(button, press);
  }
}

/**
 * Of rival presses, one marked as first to the server beats one that is not; then the lowest stamp wins. The result
 * depends on the three sets alone, so all peers reach the same one.
 */
export function settle(presses: ReadonlyMap<string, Press>, first: Flags, undone: Flags): Standing {
  const standing = new Standing(undone);
  const sorted = [...presses.values()].sort(inStampOrder);
  const marked = sorted.filter(({ id }) => first.has(id));
  for (const press of [...marked, ...sorted]) {
    // A marked press lends its rank to its ancestors: the table has played on from them.
    const line = new Set<Press>();
    let next: Press | undefined = press;
    while (next && !standing.fates.has(next.id) && !line.has(next)) {
      line.add(next);
      next = next.parent === undefined ? undefined : presses.get(next.parent);
    }
    for (const each of [...line].reverse()) standing.judge(each);
  }
  return standing;
}
