import type { Subject } from "../core/subject";
import { bindChoices } from "./bind-choices";
import { bind, unbind } from "./binding";
import { moveToGroup, removeCombatant, setTheatre, updateCombatant } from "./combatant";
import { copyChores, copyTemplate, promoteCopy } from "./copies";
import { endFight, joinFight, reinforce, reinforcementChores, startFight } from "./joining";
import { map, tokenFacts } from "./map";
import { combatantMenu, sceneTokens, tokenActions } from "./menus";
import { threats, tracker, turn } from "./tracker";
import { nextTurn, skipChores } from "./turns";

export const encounter = {
  commands: {
    bind,
    unbind,
    copyTemplate,
    promoteCopy,
    startFight,
    joinFight,
    reinforce,
    endFight,
    nextTurn,
    moveToGroup,
    updateCombatant,
    removeCombatant,
    setTheatre,
  },
  queries: { tracker, turn, threats, map, tokenFacts, tokenActions, combatantMenu, sceneTokens, bindChoices },
  chores: (scope) => [...copyChores(scope), ...reinforcementChores(scope), ...skipChores(scope)],
} satisfies Subject;
