import { scoreContest } from "../../../src/rules/tests/opposed-test";

export const run = ({ initiator, respondent, breakTies, d10s = [] }) =>
  scoreContest(initiator, respondent, breakTies, () => d10s.shift()!);
