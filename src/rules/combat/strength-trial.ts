import type { Modifier } from "../terms";
import { termsOf } from "./impact";

export const MANOEUVRES = ["grab", "press", "trip"] as const;
export type Manoeuvre = (typeof MANOEUVRES)[number];

type Attempt = {
  manoeuvre: Manoeuvre;
  strength: number;
  advantages: number;
  charge: boolean;
  oneHand: boolean;
  offHand: boolean;
};

export type TrialResult = {
  margin: number;
  won: boolean;
  movedFeet: number;
  prone: boolean;
  stumbleTest: boolean;
  shockIndex: number | null;
  freeGrab: boolean;
};

const PER_ADVANTAGE: Record<Manoeuvre, number> = { press: 2, trip: 4, grab: 3 };

/** Everything that the initiator adds to the die. */
export const trialTerms = ({
  manoeuvre,
  strength,
  advantages,
  charge,
  oneHand,
  offHand,
}: Attempt): Modifier[] =>
  termsOf({
    Strength: strength,
    Advantages: advantages * PER_ADVANTAGE[manoeuvre],
    Charge: manoeuvre === "press" && charge && 2,
    "One-handed": manoeuvre === "grab" && oneHand && -2,
    "Off-hand": manoeuvre === "grab" && offHand && -3,
  });

function effectsOf(manoeuvre: Manoeuvre, margin: number): Partial<TrialResult> {
  if (margin <= 0 || manoeuvre === "grab") return {};
  if (manoeuvre === "trip") return { prone: true, movedFeet: margin >= 5 ? 5 : 0, freeGrab: margin >= 10 };
  if (margin < 10) return { movedFeet: 5, stumbleTest: margin >= 5 };
  return { movedFeet: 10, prone: true, shockIndex: margin >= 50 ? 8 : margin >= 30 ? 7 : 6 };
}

export function strengthTrial(
  attempt: Attempt,
  die: number,
  opponentStrength: number,
  opponentDie: number,
): TrialResult {
  const margin =
    trialTerms(attempt).reduce((sum, { value }) => sum + value, die) - opponentStrength - opponentDie;
  return {
    margin,
    won: margin > 0,
    movedFeet: 0,
    prone: false,
    stumbleTest: false,
    shockIndex: null,
    freeGrab: false,
    ...effectsOf(attempt.manoeuvre, margin),
  };
}
