import { totalLevel } from "../../../rules/trauma/condition";
import type { Block, Card } from "../../core/card";
import { faceThePall } from "../cards";
import { offerReminders, type Offering } from "../reminders/offers";
import type { Draft } from "./draft";
import { tidy } from "./tidy";

/** Ends a draft. `blocks` name the reminders offered, and `cards` follow the press's own. */
export function settle(draft: Draft, offering: Offering): { blocks: Block[]; cards: Card[] } {
  tidy(draft);
  const blocks = offerReminders(draft, offering);
  const { scope, before, being } = draft;
  const slain = being.core.shock === "dead" && before.core.shock !== "dead";
  return { blocks, cards: slain && totalLevel("pall", being.traumas) > 0 ? [faceThePall(scope, being)] : [] };
}
