import { ASPECTS, PROJECTILE_TYPES } from "../../rules/terms";
import {
  among,
  at,
  fieldsOf,
  flag,
  isFields,
  listOf,
  lowerCode,
  merged,
  number,
  orBlank,
  text,
  whole,
  type Fields,
} from "../fields";

const ARMOUR_REDUCTION = ["ar", "armorreduction", "arvalue"];

const isOff = (set: unknown): boolean => !set || (typeof set === "string" && /^(false|no)$/i.test(set));

/** A map, or in older notes a list of one-key maps. What is switched off comes out as 0, to be dropped after merging. */
export function traits(value: unknown): Fields | undefined {
  if (value === undefined) return undefined;
  const maps = listOf(value)?.map((each) =>
    typeof each === "string" ? { [each]: true } : fieldsOf(each),
  ) ?? [fieldsOf(value)];
  const read = new Map<string, number | true>();
  for (const [written, set] of maps.flatMap((map) => Object.entries(map))) {
    const name = ARMOUR_REDUCTION.includes(written.toLowerCase()) ? "AR" : written;
    read.set(name, read.get(name) || (number(set) ?? (isOff(set) ? 0 : true)));
  }
  return Object.fromEntries(read);
}

export const withoutZeros = (traits: unknown): Fields =>
  Object.fromEntries(Object.entries(fieldsOf(traits)).filter(([, value]) => value));

export function impact(value: unknown): Fields {
  const { numDice, die, modifier, aspect } = fieldsOf(value);
  return {
    dice: whole(numDice),
    die: die === null ? 0 : whole(die),
    modifier: whole(modifier),
    aspect: among(ASPECTS, aspect),
  };
}

function defence(all: unknown, use: "block" | "counterstrike"): Fields {
  const { modifier, successLevelMod, disabled } = fieldsOf(at(all, use));
  return {
    modifier: whole(modifier) ?? whole(at(all, `${use}Mod`)),
    levelModifier: whole(successLevelMod),
    disabled: flag(disabled),
  };
}

export function strikeMode(mode: Fields): Fields {
  const { spread, modifier, disabled } = fieldsOf(mode.attack);
  return {
    code: lowerCode(mode.shortcode),
    name: text(mode.name),
    type: among(["melee", "missile"], mode.type),
    skill: orBlank(lowerCode, mode.assocSkillCode),
    parts: whole(mode.minParts),
    attack: { spread: whole(spread), modifier: whole(modifier), disabled: flag(disabled) },
    impact: impact(mode.impactBase),
    traits: traits(mode.traits),
    length: number(mode.lengthBase),
    block: defence(mode.defense, "block"),
    counterstrike: defence(mode.defense, "counterstrike"),
    projectile: mode.projectileType ? (among(PROJECTILE_TYPES, mode.projectileType) ?? "other") : undefined,
    range: number(mode.baseRangeBase),
    volley: number(mode.maxVolleyMult),
    draw: number(mode.drawBase),
  };
}

/** A list, or a map from each mode's code to the mode. */
export function strikeModes(value: unknown): Fields[] | undefined {
  const keyed =
    isFields(value) && Object.entries(value).map(([shortcode, mode]) => ({ shortcode, ...fieldsOf(mode) }));
  return (keyed || listOf(value))?.filter(isFields).map(strikeMode);
}

/** Overrides written as a map change the modes that they name, and leave the others. */
export function mergedByCode(base: Fields[], changes: Fields[]): unknown[] {
  const modes = new Map<unknown, unknown>(base.map((mode) => [mode.code, mode]));
  for (const change of changes) modes.set(change.code, merged(modes.get(change.code), change));
  return [...modes.values()];
}
