import type { Subject } from "../core/subject";
import { correctTest } from "./correction";
import { fateResponder, keepFate, spendFate } from "./fate";
import { spendLatestFate } from "./fate-cell";
import { improve, toggleImproveFlag } from "./improvement";
import { successTest, successValueTest } from "./success-test";
import { testResponder } from "./test-card";

export const tests = {
  commands: {
    successTest,
    successValueTest,
    spendFate,
    spendLatestFate,
    keepFate,
    correctTest,
    toggleImproveFlag,
    improve,
  },
  queries: {},
  responders: [testResponder, fateResponder],
} satisfies Subject;
