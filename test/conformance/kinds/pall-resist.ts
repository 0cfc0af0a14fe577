import { PALL_OUTCOMES, pallFelt, pallTest } from "../../../src/rules/trauma/spirit";
import { rolled, standing } from "../trauma-cases";

export const run = ({ spiritML, auraML, fatigue, auralShock, light, sources, level, roll }) => {
  const total = pallFelt(sources, light);
  const { eml, split } = rolled(pallTest(standing(spiritML ?? auraML, fatigue), total, auralShock), roll);
  const { state, gained } = PALL_OUTCOMES[split];
  return { total, eml, result: split, state, level: level + gained };
};
