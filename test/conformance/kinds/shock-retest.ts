import { isOrdinaryShock, retestOutcome, shockRetest } from "../../../src/rules/trauma/shock";
import { hyphenated, rolled, standing } from "../trauma-cases";

export const run = ({ state, lastingShock, shockML, fatigue, wounds, roll }) => {
  const test = isOrdinaryShock(state, lastingShock) && shockRetest(standing(shockML, fatigue));
  const { eml, result } = rolled(test, roll);
  if (!result) return { eml, result, state, trauma: null };
  const { state: after, lasting } = retestOutcome(result, state, wounds);
  const trauma = lasting && {
    type: hyphenated(lasting.kind),
    healingRate: lasting.healingRate,
    location: lasting.location,
  };
  return { eml, result, state: after, trauma };
};
