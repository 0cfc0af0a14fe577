import { retestTiming, shockOutcome, shockTest } from "../../../src/rules/trauma/shock";
import { rolled, standing } from "../trauma-cases";

const RETESTS = { turnEnd: "turn-end", 600: "ten-minutes" };

export const run = ({ baseIndex, shockML, fatigue, modifier, state, lastingShock, roll }) => {
  const { eml, result } = rolled(shockTest(standing(shockML, fatigue), baseIndex, modifier), roll);
  const after = shockOutcome(baseIndex, result, state);
  const timing = retestTiming(after.state, lastingShock);
  return { eml, result, ...after, retest: timing && RETESTS[timing] };
};
