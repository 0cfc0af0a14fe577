import {
  recordTreatment,
  treatmentFor,
  treatmentOutcome,
  treatmentTest,
} from "../../../src/rules/trauma/treatment";
import { rolled, standing } from "../trauma-cases";

const INTERVAL = 300;

export const run = ({
  aspect,
  level,
  physicianML,
  treatmentModifier,
  bleeding,
  impairmentEligible,
  roll,
}) => {
  const bloodLossInterval = bleeding ? INTERVAL : null;
  const wound = {
    aspect,
    level,
    treatmentModifier,
    impairmentEligible,
    bloodLossInterval,
    healingRate: null,
  };
  const { treatment, difficulty } = treatmentFor(wound);
  const { eml, result } = rolled(
    treatmentTest(physicianML === null ? undefined : standing(physicianML), wound),
    roll,
  );
  const after = { ...wound, ...recordTreatment(wound, treatmentOutcome(wound, result), INTERVAL) };
  return {
    treatment: treatment.toLowerCase(),
    difficulty,
    eml,
    result,
    level: after.level,
    healingRate: after.healingRate,
    infectable: after.infectable,
    bleeding: after.bloodLossInterval !== null,
    impairmentEligible: after.impairmentEligible,
  };
};
