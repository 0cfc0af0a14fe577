import { healthBar } from "../../../src/rules/trauma/health";

export const run = (factors) => {
  const { bodyCap, value, band } = healthBar(factors);
  return { bodyCap, value, band };
};
