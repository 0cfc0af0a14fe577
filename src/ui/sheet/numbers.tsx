import { Star } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import type { Testable } from "../../play/being/views/masteries";
import type { Working } from "../../play/being/views/entry";
import { numberText, type Figure } from "../../rules/tests/modifiers";
import { Breakdown, IconButton, Popup, PressButton, Term, usePress } from "../kit";
import { call } from "../link/hooks";
import { useSheet } from "./context";

export const Workings = ({ workings }: { workings: Working[] }): VNode => (
  <div class="workings">
    {workings.map(([name, figure]) => (
      <div key={name}>
        <p class="working-total">
          <span>
            <Term>{name}</Term>
          </span>{" "}
          <span>{typeof figure === "string" ? "✕" : numberText(figure.value)}</span>
        </p>
        {typeof figure === "string" ? <p class="muted">{figure}</p> : <Breakdown breakdown={figure} />}
      </div>
    ))}
  </div>
);

type Explaining = { workings: Working[]; look: string; label?: string; children: ComponentChildren };

/** Shows on a tap how its numbers are worked out. */
export const Explained = ({ workings, look, label, children }: Explaining): VNode => (
  <Popup opener={children} look={look} label={label}>
    <Workings workings={workings} />
  </Popup>
);

type StatProps = { name: string; figure: Figure; unit?: string; more?: Working[] };

/** A labelled number in a strip of them. */
export const Stat = ({ name, figure, unit, more = [] }: StatProps): VNode => (
  <Explained workings={[[name, figure], ...more]} look="stat">
    <span class="secondary">{name}</span>{" "}
    <strong>
      {numberText(figure.value)} {unit}
    </strong>
  </Explained>
);

/** Rolls a success test for an owner; anyone else gets the breakdown. */
export function TestChip({ row }: { row: Testable }): VNode {
  const { being, editable } = useSheet();
  const value = numberText(row.eml.value);
  if (!editable) {
    return (
      <Explained workings={[["EML", row.eml]]} look="figure" label={`${row.name} EML ${value}`}>
        {value}
      </Explained>
    );
  }
  return (
    <PressButton
      look="chip"
      button={call("successTest", { being, entry: row.id })}
      label={`Test ${row.name}, ${value}`}
    >
      {value}
    </PressButton>
  );
}

export function ImproveStar({ row: { id, name, flagged } }: { row: Testable }): VNode | null {
  const { being, editable } = useSheet();
  const press = usePress();
  if (flagged === null || (!editable && !flagged)) return null;
  return (
    <IconButton
      icon={Star}
      label={`Flag ${name} for improvement`}
      aria-pressed={flagged}
      disabled={!editable}
      onClick={() => press(call("toggleImproveFlag", { being, entry: id }))}
    />
  );
}
