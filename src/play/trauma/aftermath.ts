import type { Being } from "../../rules/being/being";
import type { Block, Card } from "../core/card";
import type { Act, Outcome } from "../core/command";
import { who } from "../core/lookups";
import type { Scope } from "../core/scope";
import { SHELF } from "../core/table";
import type { Write } from "../core/writes";
import { offerCard } from "./cards";
import { Draft } from "./procedure/draft";
import { settle } from "./procedure/settle";

/** For other subjects: write the plain facts of a harm, and these add all that follows from them. */

/** The ticked offer, where the cadence is not known until the dice are rolled. */
export const REMIND = { name: "remind", label: "Set reminders" };

/** `writes` come back with the rest after them. `blocks` name the reminders offered. */
export function aftermath(
  scope: Scope,
  act: Act,
  before: Being,
  writes: Write[],
  remind: boolean,
): { writes: Write[]; blocks: Block[]; cards: Card[] } {
  const draft = new Draft(scope, act, before);
  draft.write(writes);
  return { ...settle(draft, { remind }), writes: draft.writes };
}

/** An edit has no box to tick, so any reminder that it calls for is asked about on a card. A pill posts nothing. */
export function afterEdit(scope: Scope, act: Act, before: Being, writes: Write[]): Outcome {
  // What is on the GM's shelf afflicts nobody.
  if (before.id === SHELF) return { writes };
  const draft = new Draft(scope, act, before);
  draft.write(writes);
  const { blocks } = settle(draft, { remind: false });
  const about = draft.being.reminders.flatMap(({ armedBy, declined, subject }) =>
    armedBy === act.press && declined && subject ? subject : [],
  );
  const headline = draft.being.entries.get(about[0] ?? "");
  const offer = offerCard.card(null, {
    title: "Set a Reminder?",
    actor: who(scope, before),
    headline: headline && "name" in headline ? headline.name : undefined,
    about,
    blocks,
  });
  return { writes: draft.writes, cards: about.length > 0 ? [offer] : [] };
}
