import type { Subject } from "../core/subject";
import { assignAdvantage } from "./advantages";
import { assistedStrike } from "./assisted";
import { attack, volley } from "./attack";
import { attackAmending, cancelAttack } from "./attack-card";
import { markBroken } from "./breakage";
import { rollOwnImpact } from "./by-hand";
import { calculateImpact } from "./calculate-impact";
import { attackResponder, defend, resolveWithDefaults } from "./defend";
import { endHold, holdResponder, keepHold, letGo } from "./holds";
import { strikeModes } from "./mode-rows";
import { actions, entryActions } from "./offers";
import { resultAmending } from "./rescoring";
import { resultResponders } from "./result-buttons";
import { resistTrial, trialCallResponder } from "./trial";
import { applyTrial, freeGrab, takeItem, trialEffectResponders } from "./trial-effects";

export const combat = {
  commands: {
    assistedStrike,
    calculateImpact,
    attack,
    volley,
    defend,
    resolveWithDefaults,
    cancelAttack,
    rollOwnImpact,
    assignAdvantage,
    markBroken,
    resistTrial,
    applyTrial,
    takeItem,
    freeGrab,
    keepHold,
    letGo,
    endHold,
  },
  queries: { strikeModes },
  responders: [
    attackResponder,
    attackAmending,
    ...resultResponders,
    resultAmending,
    trialCallResponder,
    ...trialEffectResponders,
    holdResponder,
  ],
  actions,
  entryActions,
} satisfies Subject;
