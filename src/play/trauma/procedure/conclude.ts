import type { Being } from "../../../rules/being/being";
import { numberText } from "../../../rules/tests/modifiers";
import type { Harm } from "../../../rules/trauma/checks";
import { impairedParts } from "../../../rules/trauma/impairment";
import { SHOCK_NAMES } from "../../../rules/trauma/shock";
import { nameOf, summaryOf } from "../../../rules/trauma/words";
import { facts, type Fact } from "../../core/blocks";
import type { Card } from "../../core/card";
import type { Outcome } from "../../core/command";
import { who } from "../../core/lookups";
import { outcomeCard } from "../cards";
import type { Offering } from "../reminders/offers";
import type { Draft } from "./draft";
import { settle } from "./settle";

const harmsOf = ({ traumas, afflictions }: Being): Harm[] => [...traumas, ...afflictions];

function harmChanges(before: Being, after: Being): { id: string; fact: Fact }[] {
  const earlier = new Map(harmsOf(before).map((harm) => [harm.id, summaryOf(harm)]));
  const changed = harmsOf(after).flatMap((harm) => {
    const [was, is] = [earlier.get(harm.id), summaryOf(harm)];
    return was === is ? [] : [{ harm, text: was === undefined ? `New: ${is}` : `${was} → ${is}` }];
  });
  const gone = harmsOf(before).flatMap((harm) =>
    after.entries.has(harm.id) ? [] : [{ harm, text: "Gone" }],
  );
  return [...changed, ...gone].map(({ harm, text }) => ({ id: harm.id, fact: [nameOf(harm), text] }));
}

function bodyChanges(before: Being, after: Being): Fact[] {
  const parts = impairedParts(after.body, [], after.scars);
  const scars = after.scars
    .filter(({ id }) => !before.entries.has(id))
    .map(({ part, impairment }): Fact => [
      parts.find(({ code }) => code === part)?.name ?? part,
      `Permanent impairment ${numberText(impairment)}`,
    ]);
  const [was, is] = [before.core, after.core];
  const prone = is.prone && !was.prone ? ", prone" : "";
  const shock: Fact = ["Shock", `${SHOCK_NAMES[was.shock]} → ${SHOCK_NAMES[is.shock]}${prone}`];
  return was.shock === is.shock ? scars : [shock, ...scars];
}

export type Shown = Pick<Card, "title" | "headline" | "tone" | "blocks" | "about" | "visibility">;

/** Ends a draft with a card that lists every change and every reminder offered. */
export function conclude(
  draft: Draft,
  offering: Offering,
  shown: Shown,
): Required<Pick<Outcome, "cards" | "writes">> {
  const { blocks, cards } = settle(draft, offering);
  const { scope, before, being } = draft;
  const harms = harmChanges(before, being);
  const changes = [...harms.map(({ fact }) => fact), ...bodyChanges(before, being)];
  const card = outcomeCard.card(null, {
    visibility: scope.prefs.visibility,
    ...shown,
    actor: who(scope, being),
    time: draft.date,
    about: [...new Set([...(shown.about ?? []), ...harms.map(({ id }) => id)])],
    blocks: [...shown.blocks, ...(changes.length > 0 ? [facts(...changes)] : []), ...blocks],
  });
  return { cards: [card, ...cards], writes: draft.writes };
}

/** One press over a selection. */
export const together = (outcomes: Outcome[]): Outcome => ({
  cards: outcomes.flatMap(({ cards = [] }) => cards),
  writes: outcomes.flatMap(({ writes = [] }) => writes),
});
