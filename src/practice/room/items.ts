import type { AttachmentBehavior, Item, Vector2 } from "@owlbear-rodeo/sdk";
import type { ReadonlySignal } from "@preact/signals-core";
import { nanoid } from "nanoid";
import { add, rotate, subtract, times } from "../map/vectors";

/** The scene's shared items, or one connection's local ones. */
export type ItemStore = {
  items: ReadonlySignal<Item[]>;
  write(put: Item[], remove?: string[]): void;
};

export type ItemUpdate = Partial<Item> & { id: string };

/** What can be picked on the map. */
export const isToken = (item: Item): boolean => !item.disableHit && item.layer !== "MAP";

export const inherits = (item: Item, behaviour: AttachmentBehavior): boolean =>
  !item.disableAttachmentBehavior?.includes(behaviour);

/** The items named, and whatever hangs from them at any depth. */
export function withAttachments(items: Item[], ids: string[], behaviour?: AttachmentBehavior): Item[] {
  const found = new Set(ids);
  for (const id of found) {
    for (const item of items) {
      if (item.attachedTo === id && (!behaviour || inherits(item, behaviour))) found.add(item.id);
    }
  }
  return items.filter(({ id }) => found.has(id));
}

/** An attachment after its parent has changed. */
export function follow(child: Item, before: Item, after: Item): Item {
  const turn = inherits(child, "ROTATION") ? after.rotation - before.rotation : 0;
  const growth = inherits(child, "SCALE")
    ? { x: after.scale.x / before.scale.x, y: after.scale.y / before.scale.y }
    : { x: 1, y: 1 };
  const arm = rotate(times(subtract(child.position, before.position), growth), turn);
  const switched = (field: "visible" | "locked", behaviour: AttachmentBehavior): boolean =>
    before[field] !== after[field] && inherits(child, behaviour) ? after[field] : child[field];
  return {
    ...child,
    position: inherits(child, "POSITION") ? add(after.position, arm) : child.position,
    rotation: child.rotation + turn,
    scale: times(child.scale, growth),
    visible: switched("visible", "VISIBLE"),
    locked: switched("locked", "LOCKED"),
  };
}

export function updateItems(store: ItemStore, updates: ItemUpdate[], userId: string): void {
  const items = store.items.peek();
  const changes = new Map(updates.map((update) => [update.id, update]));
  const stamp = { lastModified: new Date().toISOString(), lastModifiedUserId: userId };
  const changed = new Map<Item, Item>();
  for (const item of items) {
    if (changes.has(item.id)) changed.set(item, { ...item, ...changes.get(item.id), ...stamp });
  }
  for (const [before, after] of changed) {
    for (const child of items) {
      if (child.attachedTo !== before.id || changed.has(child)) continue;
      changed.set(child, follow(child, before, after));
    }
  }
  store.write([...changed.values()]);
}

export function deleteItems(store: ItemStore, ids: string[]): void {
  const doomed = withAttachments(store.items.peek(), ids, "DELETE").map(({ id }) => id);
  store.write([], doomed);
}

/** Copies have new ids and the same metadata. */
export function copiesOf(items: Item[], ids: string[], shift: Vector2): Item[] {
  const originals = withAttachments(items, ids, "COPY");
  const newIds = new Map(originals.map(({ id }) => [id, nanoid()]));
  const renamed = (id: string): string => newIds.get(id) ?? id;
  return originals.map((item) => ({
    ...item,
    id: renamed(item.id),
    position: add(item.position, shift),
    zIndex: Date.now(),
    ...(item.attachedTo && { attachedTo: renamed(item.attachedTo) }),
  }));
}
