import { respond } from "../../core/subject";
import { injuryCard } from "../../injury/cards";
import { changeOfAnswer } from "../reminders/answers";
import { mishapOffer } from "./mishaps";
import { shockButton, shockOffer } from "./shock-test";

export const injuryResponders = [
  respond(injuryCard, (scope, { id, data }) => {
    const { being, shock, shockIndex, shockModifier } = data;
    const sheet = scope.being(being);
    if (sheet ? sheet.core.shock === "dead" || sheet.core.archived : !scope.face(being)) return undefined;
    const mishaps = (["fumble", "stumble"] as const)
      .filter((mishap) => data[mishap] === "test")
      .map((mishap) => mishapOffer(mishap, id, being));
    if (shock === "none" || scope.pressed(shockButton(id, being))) return { offers: mishaps };
    return {
      offers: [shockOffer(scope, id, being, shockIndex, shockModifier), ...mishaps],
      waitsFor: [being],
    };
  }),
  respond(injuryCard, changeOfAnswer),
];
