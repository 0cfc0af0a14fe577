import * as z from "zod/mini";
import type { Derived } from "../../rules/being/derive";
import { LIMITS, type Dice, type Modifier } from "../../rules/terms";
import { withoutZeros } from "../../rules/tests/modifiers";
import { assistance, passesSecondaryRoll, secondaryModifier } from "../../rules/tests/secondary-mastery";
import type { Field } from "../core/form";
import { masteryOptions } from "./dialog-fields";
import type { Rolled } from "./rolled";

/** The standard dialog's folded section: secondary skills, secondary rolls and assistants. */

const ids = z.optional(z.array(z.string()).check(z.maxLength(LIMITS.dice, `At most ${LIMITS.dice}`)));
const typedMls = z.optional(z.string().check(z.maxLength(LIMITS.name, `At most ${LIMITS.name} characters`)));

export const helpingInput = {
  secondaries: ids,
  secondaryRolls: ids,
  supplied: typedMls,
  assistants: typedMls,
};

type HelpingInput = z.output<z.ZodMiniObject<typeof helpingInput>>;

type Helping = {
  modifiers: Modifier[];
  missing: string | undefined;
  fields(): Field[];
  roll(dice: Dice): Rolled["secondaryRolls"];
};

const fold = "Secondary mastery and assistance";
const GONE = { name: "Missing skill", ml: null };

const mlsIn = (text: string): string[] => text.split(/[\s,;]+/).filter(Boolean);
const isMl = (word: string): boolean => /^\d{1,4}$/.test(word);

export function helping(derived: Derived, testerMl: number, input: HelpingInput): Helping {
  const { secondaries = [], secondaryRolls = [], supplied = "", assistants = "" } = input;
  const numbers = (text: string): number[] => mlsIn(text).filter(isMl).map(Number);
  const stray = [...mlsIn(supplied), ...mlsIn(assistants)].find((word) => !isMl(word));
  const seconds = [
    ...secondaries.map((id) => derived.mastery(id) ?? GONE),
    ...numbers(supplied).map((ml) => ({ name: "another's skill", ml })),
  ];
  const lacking = seconds.find(({ name, ml }) => !secondaryModifier(name, ml));
  return {
    modifiers: withoutZeros([
      ...seconds.flatMap(({ name, ml }) => secondaryModifier(name, ml) ?? []),
      assistance(testerMl, numbers(assistants)),
    ]),
    missing: stray
      ? `"${stray}" is not an ML. Type whole numbers, like 45, 60.`
      : lacking && `The test cannot be made: the secondary skill (${lacking.name}) is at ML 0.`,
    fields() {
      const options = masteryOptions([...derived.skills, ...derived.attributes]);
      const hint = "One ML each, like 45, 60";
      return [
        { ask: "text", name: "assistants", label: "Assistants' MLs", value: assistants, hint, fold },
        {
          ask: "choices",
          name: "secondaries",
          label: "Secondary modifiers",
          value: secondaries,
          options,
          fold,
        },
        {
          ask: "text",
          name: "supplied",
          label: "Secondary skills supplied by others",
          value: supplied,
          hint,
          fold,
        },
        {
          ask: "choices",
          name: "secondaryRolls",
          label: "Secondary rolls",
          value: secondaryRolls,
          options,
          fold,
        },
      ];
    },
    roll(dice) {
      const rolls = secondaryRolls.map((id) => {
        const { name, ml } = derived.mastery(id) ?? GONE;
        const d10 = dice(10, `${name} SR`);
        return { name, d10, passed: passesSecondaryRoll(ml, d10) };
      });
      return rolls.length > 0 ? rolls : undefined;
    },
  };
}
