import { stoppageOutcome, stoppageTest } from "../../../src/rules/trauma/bleeding";
import { rolled, standing } from "../trauma-cases";

export const run = ({ physicianML, bonus, stopPending, roll }) => {
  const { eml, result } = rolled(stoppageTest(standing(physicianML), bonus), roll);
  return { eml, result, ...stoppageOutcome(result, stopPending) };
};
