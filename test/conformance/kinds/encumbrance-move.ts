import { newEntry } from "../../../src/rules/schema/entry";
import { attribute, derivedFrom, trauma } from "../../support/sheets";

export const run = ({ strength, feetPerRound, gear, fatigue = 0, pallStress = 0, parts = [] }) => {
  const hurt = parts.map((part, index) => ({ ...part, code: `part${index}` }));
  const derived = derivedFrom(
    [
      ...(strength === null ? [] : [attribute("str", strength)]),
      ...gear.map(({ type, ...fields }) => newEntry(type, fields)),
      trauma("fatigue", fatigue),
      trauma("pall", pallStress),
      newEntry("body", { id: "body", zones: [{ code: "zone", parts: hurt }] }),
      ...hurt.map(({ code, impairment, unusable }) =>
        newEntry("scar", { id: code, part: code, impairment, unusable }),
      ),
    ],
    { movement: [{ medium: "terrestrial", feet: feetPerRound }] },
  );
  return {
    carriedWeight: derived.carriedWeight.value,
    load: derived.load.value,
    strengthModifier: derived.strengthModifier,
    encumbrance: derived.encumbrance.value,
    swimmingEncumbrance: derived.swimmingEncumbrance.value,
    personalFatigue: derived.personalFatigue.value,
    move: derived.move().value,
  };
};
