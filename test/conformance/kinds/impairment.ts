import { CHIP_COLOURS, impairingPart, partImpairment } from "../../../src/rules/trauma/impairment";

export const run = ({ parts, testRoles, gripping }) => {
  const impaired = parts.map(({ roles, wounds, permanent, lost }) => ({
    roles,
    ...partImpairment({
      wounds: wounds.map(([level, healingRate]) => ({ level, healingRate })),
      permanent,
      lost,
    }),
  }));
  const worst = impairingPart(
    impaired,
    testRoles,
    gripping.map((index) => impaired[index]),
  );
  return {
    parts: impaired.map(({ state, penalty }) => ({ state, penalty, colour: CHIP_COLOURS[state] })),
    automaticCF: worst?.penalty === null,
    testPenalty: worst ? worst.penalty : 0,
  };
};
