import { libraryKey } from "../../catalogue/library-entry";
import { EFFECT_STATS, type EffectKind } from "../../rules/being/effects";
import type { Change, Effect } from "../../rules/schema/item";
import { ABILITY_KINDS, GEAR_TYPES, SKILL_CATEGORIES } from "../../rules/terms";
import { among, at, flag, listOf, lowerCode, number, recordsOf, text, word, type Fields } from "../fields";
import type { Tell } from "../report";
import { spellings, stockByKey } from "./codes";
import { ITEM_TYPES, SKILL_SPELLINGS } from "./item-fields";

const STAT_NAMES = new Map([
  ["masteryLevel", "eml"],
  ["fateMasteryLevel", "fate"],
  ["successLevelMod", "successLevel"],
  ["maxCapacity", "capacity"],
  ["baseRange", "range"],
]);

const TERM = /^itemLogic\.data\.(shortcode|subType)===?["']([^"']+)["']$/;

type Target = Change["target"];

const isGearType = (type: string): boolean => GEAR_TYPES.some((each) => each === type);
const hasStat = (kind: string, stat: string): boolean =>
  Object.hasOwn(EFFECT_STATS, kind) && (EFFECT_STATS[kind as EffectKind] as readonly string[]).includes(stat);

/** `carrier` is our type of the entry that has the effect. */
function targetOf(scope: string, carrier: string, stat: string): Target | undefined {
  const own = scope === "this" && carrier !== "being";
  const mode = /^(melee|missile)strikemode$/.exec(scope)?.[1];
  const type = scope === "this" ? carrier : scope === "actor" ? "being" : (ITEM_TYPES.get(scope)?.type ?? "");
  const kinds = mode ? ["strikeMode"] : [isGearType(type) ? "gear" : type, ...(own ? ["strikeMode"] : [])];
  const kind = kinds.find((each) => hasStat(each, stat));
  const category = mode ?? (!own && isGearType(type) ? type : "");
  return kind ? { kind, own, codes: [], category, mode: "" } : undefined;
}

/** One target for the codes that a test names, and one for each category. */
function narrowed(target: Target, test: string): Target[] | undefined {
  if (!test) return [target];
  const terms = test.split("||").map((term) => TERM.exec(term.replace(/[\s()]/g, "")));
  const named = (field: string): string[] => terms.flatMap((term) => (term?.[1] === field && term[2]) || []);
  const categories = named("subType").map((name) =>
    target.category ? undefined : among([...SKILL_CATEGORIES, ...ABILITY_KINDS], name, SKILL_SPELLINGS),
  );
  if (terms.includes(null) || categories.includes(undefined)) return undefined;
  // Every target that matches adds the value, so a skill that a category covers is not named again.
  const isCovered = (code: string): boolean => {
    const stock = stockByKey(libraryKey({ type: target.kind, code }));
    return stock?.type === "skill" && categories.includes(stock.category);
  };
  const codes = [...new Set(named("shortcode").flatMap(spellings))].filter((code) => !isCovered(code));
  return [
    ...(codes.length > 0 ? [{ ...target, codes }] : []),
    ...[...new Set(categories)].map((category) => ({ ...target, category: category ?? "" })),
  ];
}

const changesOf = (effect: Fields): Fields[] =>
  recordsOf(listOf(at(effect, "system.changes"))?.length ? at(effect, "system.changes") : effect.changes);

const adds = ({ type, mode, value }: Fields): boolean =>
  (word(type) === "add" || number(mode) === 2) && number(value) !== undefined;

const isCourseBonus = (change: Fields): boolean => text(change.key) === "mod:logic.course" && adds(change);

function converted(effect: Fields, carrier: string): Change[] | undefined {
  const changes = changesOf(effect)
    .filter((change) => !(carrier === "affliction" && isCourseBonus(change)))
    .map((change) => {
      const written = text(change.key)?.split(/[.:]/).at(-1) ?? "";
      const stat = STAT_NAMES.get(written) ?? written;
      const value = number(change.value);
      const target = targetOf(lowerCode(at(effect, "system.scope")) ?? "this", carrier, stat);
      if (!target || !adds(change) || value === undefined) return undefined;
      return narrowed(target, text(at(effect, "system.test")) ?? "")?.map((each): Change => ({
        target: each,
        stat,
        op: "add",
        value,
      }));
    });
  return changes.every((each) => each !== undefined) ? changes.flat() : undefined;
}

/** The effects that are plain additions. The rest are expressions, which are reported and never evaluated. */
export function effects(value: unknown, carrier: string, tell: Tell): Effect[] {
  return recordsOf(value).flatMap((effect) => {
    const name = text(effect.name)?.slice(0, 200) ?? "Effect";
    const changes = converted(effect, carrier);
    if (!changes) tell.skipped(`The effect "${name}" is more than a plain addition.`);
    return changes?.length ? { name, enabled: !flag(effect.disabled), endsAt: null, changes } : [];
  });
}

const enabled = (value: unknown): Fields[] => recordsOf(value).filter(({ disabled }) => !flag(disabled));

export const courseBonus = (value: unknown): number =>
  enabled(value)
    .flatMap(changesOf)
    .filter(isCourseBonus)
    .reduce((sum, change) => Math.max(0, sum + Math.round(number(change.value) ?? 0)), 0);

export const statuses = (value: unknown): string[] =>
  enabled(value).flatMap((effect) => listOf(effect.statuses)?.flatMap((each) => word(each) ?? []) ?? []);
