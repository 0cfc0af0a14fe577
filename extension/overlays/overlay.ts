import type { Vector2 } from "@owlbear-rodeo/sdk";
import { equalityDeep } from "lib0/function";

export type Stroke = { colour: string; width: number; dash: number[]; fill: number };

/** Something to draw for one token, in scene pixels. `points` are relative to `at`. */
export type Overlay = { name: string; token: string; at: Vector2; hidden: boolean } & (
  | { kind: "ring"; diameter: number; stroke: Stroke }
  | { kind: "outline"; points: Vector2[]; stroke: Stroke }
  | { kind: "label"; text: string; side: "above" | "below"; colour: string; fontSize: number }
);

/** By the id of the local item that shows each. */
export type Overlays = ReadonlyMap<string, Overlay>;

export type Changes = { add: [string, Overlay][]; update: Map<string, Overlay>; remove: string[] };

export function changesBetween(drawn: Overlays, wanted: Overlays): Changes {
  const changes: Changes = {
    add: [],
    update: new Map(),
    remove: [...drawn.keys()].filter((id) => !wanted.has(id)),
  };
  for (const [id, overlay] of wanted) {
    const before = drawn.get(id);
    if (!before) changes.add.push([id, overlay]);
    else if (!equalityDeep(before, overlay)) changes.update.set(id, overlay);
  }
  return changes;
}
