import type { VNode } from "preact";
import type { Side } from "../../play/encounter/sides";

const OUTLINES: Record<Side["shape"], string> = {
  circle: "M6 1a5 5 0 1 0 0 10A5 5 0 0 0 6 1",
  triangle: "M6 .5 12 11H0z",
  square: "M1.5 1.5h9v9h-9z",
  hexagon: "M3 .8h6L12 6l-3 5.2H3L0 6z",
};

/** A combatant's name, with its group's shape and name beside it. */
export const Named = ({ row: { name, side } }: { row: { name: string; side: Side | null } }): VNode => (
  <span class="named">
    <b>{name}</b>
    <span class="side">
      {side && (
        <svg viewBox="0 0 12 12" aria-hidden="true">
          <path d={OUTLINES[side.shape]} fill={side.colour} />
        </svg>
      )}
      {side?.name ?? "No group"}
    </span>
  </span>
);
