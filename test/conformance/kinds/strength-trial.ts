import { strengthTrial } from "../../../src/rules/combat/strength-trial";

export const run = (input) => strengthTrial(input, input.rolls[0], input.opponentStrength, input.rolls[1]);
