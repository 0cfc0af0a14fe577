import { skillBase } from "../../../src/rules/being/skill-base";
import { newEntry } from "../../../src/rules/schema/entry";
import { isActive } from "../../../src/rules/trauma/condition";
import { canHeal, healingOutcome, healingTest, impairmentOnClosing } from "../../../src/rules/trauma/healing";
import { isOpenWound } from "../../../src/rules/trauma/wounds";
import { rolled } from "../trauma-cases";

export const run = ({ endurance, will, activeInfection, woundAge, permanentImpairment, roll, ...wound }) => {
  const healingBase = skillBase([endurance, will]);
  const test = canHeal(wound.level, activeInfection) && healingTest(healingBase, wound.healingRate);
  const { eml, result } = rolled(test, roll);
  const { level, infection } = result
    ? healingOutcome(wound, result)
    : { level: wound.level, infection: null };
  const trauma = (fields) => newEntry("trauma", { id: "trauma", ...fields });
  const closes = result !== null && level === 0;
  return {
    healingBase,
    eml,
    result,
    level,
    infection: infection && {
      healingRate: infection,
      active: isActive(trauma({ kind: "infection", healingRate: infection })),
    },
    permanentImpairment: closes
      ? impairmentOnClosing(wound.impairmentEligible, woundAge, permanentImpairment)
      : permanentImpairment,
    offerNext: isOpenWound(trauma({ level })),
  };
};
