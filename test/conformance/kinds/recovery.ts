import { recoveryOutcome } from "../../../src/rules/trauma/spirit";
import { camel, rolled, standing } from "../trauma-cases";

const REPORTED = {
  psyche: ["permanent"],
  "aural-shock": ["psy"],
  pall: ["fallsUnconscious", "faceThePall", "markEases"],
};

export const run = ({ type, willML, level, permanent = false, hadCritical = false, roll }) => {
  const { result } = rolled(standing(willML), roll);
  const after = recoveryOutcome({ kind: camel(type), level, permanent, hadCritical }, result);
  const reported = ["level", "removed", ...REPORTED[type]].map((key) => [key, after[key]]);
  return { result, ...Object.fromEntries(reported), offerNext: after.level > 0 };
};
