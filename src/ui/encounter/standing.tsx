import { EyeOff, Swords } from "lucide-preact";
import type { VNode } from "preact";
import type { TrackerRow } from "../../play/encounter/tracker";
import { CONDITION_LABELS } from "../../rules/encounter/conditions";
import { signed } from "../../rules/tests/modifiers";
import { Chip } from "../kit";
import { shortDate } from "../cards/dates";

export const Conditions = ({ row: { hidden, conditions, bleedsAt } }: { row: TrackerRow }): VNode => (
  <>
    {hidden && (
      <Chip>
        <EyeOff /> Hidden
      </Chip>
    )}
    {conditions.map((condition) => (
      <Chip key={condition} tone={condition === "evading" || condition === "defeated" ? undefined : "bad"}>
        {CONDITION_LABELS[condition]}
        {condition === "bleeding" && bleedsAt !== null && `, next loss ${shortDate(bleedsAt)}`}
      </Chip>
    ))}
  </>
);

export const Outnumbered = ({ row }: { row: TrackerRow }): VNode | null =>
  row.outnumberedPenalty < 0 ? <Chip tone="bad">Outnumbered {signed(row.outnumberedPenalty)}</Chip> : null;

/** Two threats are named; more are counted, and named in the row's Threats. */
export function Threatened({ row: { threats } }: { row: TrackerRow }): VNode | null {
  if (threats.length === 0) return null;
  return (
    <span class="threatened waiting">
      <Swords /> Threatened by {threats.length > 2 ? threats.length : threats.join(" and ")}
    </span>
  );
}
