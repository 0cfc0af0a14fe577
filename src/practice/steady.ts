import { computed, type ReadonlySignal } from "@preact/signals-core";
import { equalityDeep } from "lib0/function";

/** A computed signal that keeps its last value while the new one is equal to it. Signals compare only by identity. */
export function steady<T>(compute: () => T): ReadonlySignal<T> {
  let last: T;
  return computed(() => {
    const next = compute();
    if (!equalityDeep(last, next)) last = next;
    return last;
  });
}
