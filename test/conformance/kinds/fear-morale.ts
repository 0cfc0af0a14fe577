import { worstState } from "../../../src/rules/trauma/condition";
import {
  afterReaction,
  isShaken,
  nerveOutcome,
  RALLY_OUTCOMES,
  sameSource,
  withBravery,
} from "../../../src/rules/trauma/nerve";
import { rolled, standing } from "../trauma-cases";

const recorded = (nerve, states) => {
  const sources = Object.fromEntries(states.filter(([, state]) => state !== "steady"));
  return { sources, overall: worstState(nerve, Object.values(sources)) };
};

function nerveTest({ test, ml, fatigue, braveAge, source, sources, roll }) {
  const { eml, split } = rolled(withBravery(standing(ml, fatigue), braveAge), roll);
  const name = Object.keys(sources).find((known) => sameSource(known, source)) ?? source;
  const { rolled: shown, state, psy } = nerveOutcome(test, split, sources[name]);
  const after = recorded(test, Object.entries({ ...sources, [name]: state }));
  return { eml, result: split, ...after, psy, newBrave: shown === "brave" };
}

function reaction({ ml, fatigue, sources, roll }) {
  const overall = worstState("morale", Object.values(sources));
  const { eml, result } = rolled(isShaken(overall) && standing(ml, fatigue), roll);
  const states = Object.entries(sources).map(([name, state]) => [
    name,
    result ? afterReaction(result, state, overall) : state,
  ]);
  return { eml, result, ...recorded("morale", states) };
}

function rally({ commandML, initiativeML, fatigue, roll }) {
  const { eml, result } = rolled(standing(commandML ?? initiativeML, fatigue), roll);
  return { eml, result, ...RALLY_OUTCOMES[result] };
}

export const run = (input) => (({ reaction, rally })[input.test] ?? nerveTest)(input);
