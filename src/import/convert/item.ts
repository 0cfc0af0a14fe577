import { materialProtection } from "../../catalogue/armour";
import { stockItems } from "../../catalogue/items";
import { entrySchema, type Entry, type Item } from "../../rules/schema/entry";
import type { Armour } from "../../rules/schema/gear";
import type { StrikeMode } from "../../rules/schema/strike-mode";
import { ASPECTS, LIMITS } from "../../rules/terms";
import {
  code as codeOf,
  fieldsOf,
  isFields,
  lowerCode,
  merged,
  recordsOf,
  text,
  type Fields,
} from "../fields";
import { Unreadable, type Tell } from "../report";
import type { Source } from "../source";
import { courseBonus, effects } from "./effects";
import { ITEM_TYPES } from "./item-fields";
import { cleanMarkdown, fitted, fromHtml, lineFromHtml } from "./prose";
import { withoutZeros } from "./strike-modes";

export type Options = {
  /** Replaces the figures that upstream gives all armour alike by those of each piece's material. */
  armourByMaterial: boolean;
  /** The room's, for a wound that arrives bleeding. */
  bloodLossInterval: number;
};

export type Context = { options: Options; tell: Tell };

const PLACEHOLDER_PROTECTION = "4/8/5/5";
const LOWER_CASE_TYPES = ["attribute", "skill"];
const LOCATED_TRAUMAS = ["injury", "infection", "extendedShock", "coma", "physical"];

let stockCodes: Map<string, string> | undefined;

/** Rules go by exact codes, so one that the catalogue has is spelt its way. */
function spelling(type: string, code: string): string {
  stockCodes ??= new Map(stockItems().map((item) => [`${item.type}/${item.code.toLowerCase()}`, item.code]));
  return (
    stockCodes.get(`${type}/${code.toLowerCase()}`) ??
    (LOWER_CASE_TYPES.includes(type) ? code.toLowerCase() : code)
  );
}

/** An effect's test does not say of which type its code is. */
export const spellings = (code: string): string[] =>
  [...ITEM_TYPES.values()].map(({ type }) => spelling(type, code));

export function checked<E extends Entry>(fields: unknown): E {
  const parsed = entrySchema.safeParse(fields);
  if (parsed.success) return parsed.data as E;
  const [issue] = parsed.error.issues;
  throw new Unreadable(`Its ${issue?.path.join(" ")} is out of range (${issue?.message}).`);
}

/** Numbers the codes that repeat: "Dgr", "Dgr2". */
export function codeNumberer(tell: Tell): (code: string, group?: string) => string {
  const taken = new Map<string, number>();
  return (code, group = "") => {
    const key = (each: string): string => `${group}/${each.toLowerCase()}`;
    let count = taken.get(key(code)) ?? 0;
    let free = code;
    while (taken.has(key(free))) free = `${code}${++count}`;
    taken.set(key(free), 1).set(key(code), Math.max(1, count));
    if (free !== code) tell.repaired(`The code "${code}" is used twice, so the second is now "${free}".`);
    return free;
  };
}

export function reportScripts({ get }: Source, tell: Tell): void {
  for (const { title, shortcode } of recordsOf(get("actionDefs"))) {
    tell.skipped(
      `The action "${text(title) ?? text(shortcode) ?? ""}" is a script, which is never run or kept.`,
    );
  }
}

function withModes(fields: Fields, tell: Tell): void {
  const free = codeNumberer(tell);
  const finish = (mode: Fields, usualCode: unknown): Fields => ({
    ...mode,
    code: free(lowerCode(mode.code) ?? lowerCode(usualCode) ?? "mode"),
    name: mode.name || fields.name,
    traits: withoutZeros(fieldsOf(mode.traits) as StrikeMode["traits"]),
  });
  if (isFields(fields.strikeMode)) fields.strikeMode = finish(fields.strikeMode, fields.code);
  if (fields.type === "weapon")
    fields.strikeModes = recordsOf(fields.strikeModes).map((mode) => finish(mode, mode.name));
  if (fields.type === "projectile")
    fields.traits = withoutZeros(fieldsOf(fields.traits) as StrikeMode["traits"]);
}

const figures = (protection: Armour["protection"]): string =>
  ASPECTS.map((aspect) => protection[aspect]).join("/");

/** What a piece with upstream's placeholder figures would protect by its material, if that differs. */
export function protectionByMaterial({ name, protection }: Armour): Armour["protection"] | undefined {
  const byMaterial =
    figures(protection) === PLACEHOLDER_PROTECTION
      ? materialProtection(name.normalize("NFC").split(/[\s,]/)[0] ?? "")
      : undefined;
  return byMaterial && figures(byMaterial) !== PLACEHOLDER_PROTECTION ? byMaterial : undefined;
}

function mendArmour(piece: Armour, { options, tell }: Context): Armour {
  const protection = protectionByMaterial(piece);
  if (!protection) return piece;
  tell.repaired(
    options.armourByMaterial
      ? `Armour that protected ${PLACEHOLDER_PROTECTION} now has its material's figures.`
      : `Armour protects ${PLACEHOLDER_PROTECTION} as written, whatever its material.`,
  );
  return options.armourByMaterial ? { ...piece, protection } : piece;
}

/** An item from its source alone, or a referenced one with the source's overrides. */
export function convertItem(source: Source, context: Context, base?: Item): Item {
  const { tell } = context;
  const known = ITEM_TYPES.get(source.type);
  if (!known)
    throw new Unreadable(`Its type, "${source.type.slice(0, 40)}", is not one that Gambeson plays.`);
  const { type, read } = known;
  const name = source.name ?? base?.name ?? codeOf(source.code);
  if (!name) throw new Unreadable("It has neither a name nor a code.");
  reportScripts(source, tell);

  const note = source.body === undefined ? lineFromHtml(source.get("notes")) : text(source.top.description);
  const description =
    source.body === undefined ? fromHtml(source.get("docHtml")) : cleanMarkdown(source.body);
  const code = spelling(type, codeOf(source.code) ?? base?.code ?? lowerCode(name) ?? type);
  const fields = merged(
    base ?? ((type === "ability" || type === "mystery") && { level: 0 }),
    read(source, tell),
  ) as Fields;
  Object.assign(fields, { type, id: code, code, name: fitted(name, tell, LIMITS.name) });
  if (note) fields.note = fitted(note, tell);
  if (description) fields.description = fitted(description, tell);
  if (source.top.effects) fields.effects = effects(source.top.effects, type, spellings, tell);
  if (type === "affliction" && source.top.effects) fields.courseBonus = courseBonus(source.top.effects);
  if (type === "trauma" && (fields.kind ?? "injury") !== "injury") {
    Object.assign(
      fields,
      { aspect: null },
      !LOCATED_TRAUMAS.includes(fields.kind as string) && { location: null },
    );
  }
  withModes(fields, tell);
  const item = checked<Item>(fields);
  return item.type === "armour" && !base ? mendArmour(item, context) : item;
}
