import { isPresent } from "../../core/present";
import { answerButton, dismissal } from "../../core/questions";
import { respond } from "../../core/subject";
import { injuryCard } from "../../injury/cards";
import { changeOfAnswer } from "../reminders/answers";
import { mishapOffer } from "./mishaps";
import { shockButton, shockOffer } from "./shock-test";

export const injuryResponders = [
  respond(injuryCard, (scope, card) => {
    const { id, data } = card;
    const { being, shock, shockIndex, shockModifier } = data;
    const sheet = scope.being(being);
    if (sheet ? sheet.core.shock === "dead" || sheet.core.archived : !scope.face(being)) return undefined;
    const mishaps = (["fumble", "stumble"] as const)
      .filter((mishap) => data[mishap] === "test")
      .map((mishap) => mishapOffer(mishap, id, being));
    if (shock === "none" || scope.pressed(shockButton(id, being))) return { offers: mishaps };
    const roll = shockOffer(scope, id, being, shockIndex, shockModifier);
    // A roll that is put off stays on the card, but no longer holds up the inbox.
    if (scope.pressed(answerButton(card)) || !isPresent(scope, being)) return { offers: [roll, ...mishaps] };
    return {
      offers: [roll, ...mishaps, dismissal(card, "Take it out of the inbox", true)],
      waitsFor: [being],
    };
  }),
  respond(injuryCard, changeOfAnswer),
];
