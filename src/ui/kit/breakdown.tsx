import type { ComponentChildren, VNode } from "preact";
import type { Modifier, Op } from "../../rules/terms";
import { Term } from "./term";

export const signed = (value: number): string => (value < 0 ? `−${-value}` : `+${value}`);

const STEP: Record<Op, (value: number) => string> = {
  add: signed,
  multiply: (value) => `×${value}`,
  atLeast: (value) => `at least ${value}`,
  atMost: (value) => `at most ${value}`,
  set: (value) => `set to ${value}`,
};

type Fact = [label: string, value: ComponentChildren];

/** Label and value rows. A label that is in the glossary explains itself. */
export const Facts = ({ facts, total }: { facts: Fact[]; total?: Fact }): VNode => (
  <dl class="facts">
    {(total ? [...facts, total] : facts).map(([label, value], index) => (
      <div key={index} class={index === facts.length ? "total" : undefined}>
        <dt>
          <Term>{label}</Term>
        </dt>
        <dd>{value}</dd>
      </div>
    ))}
  </dl>
);

type Props = { breakdown: { label: string; base: number; modifiers: Modifier[] }; total?: number | null };

export const Breakdown = ({ breakdown: { label, base, modifiers }, total }: Props): VNode => (
  <Facts
    facts={[[label, base], ...modifiers.map(({ label, op, value }): Fact => [label, STEP[op](value)])]}
    total={total == null ? undefined : ["Total", total]}
  />
);
