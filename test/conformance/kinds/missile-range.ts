import { BAND_TERMS, bandAt, evadingPenalty, evasionIn } from "../../../src/rules/combat/missile";

const NAMES = { pointBlank: "point-blank", direct: "direct", volley: "volley", outOfRange: "out-of-range" };

export const run = ({ distance, baseRange, volleyMultiplier, evadingDodge }) => {
  const band = bandAt(distance, baseRange, volleyMultiplier);
  return {
    band: NAMES[band],
    zoneDie: BAND_TERMS[band].spread,
    impactBonus: BAND_TERMS[band].impact,
    attackModifier: evasionIn(band, evadingPenalty(evadingDodge ?? 0)),
  };
};
