import type { Subject } from "../core/subject";
import { assistedStrike } from "./assisted";
import { calculateImpact } from "./calculate-impact";
import { strikeModes } from "./mode-rows";

export const combat = {
  commands: { assistedStrike, calculateImpact },
  queries: { strikeModes },
} satisfies Subject;
