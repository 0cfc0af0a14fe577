import { entrySchema, type Entry, type Item } from "../../rules/schema/entry";
import { LIMITS } from "../../rules/terms";
import { code as codeOf, isFields, lowerCode, merged, recordsOf, text, type Fields } from "../fields";
import { Unreadable, type Tell } from "../report";
import type { Source } from "../source";
import { mendArmour } from "./armour";
import { codeNumberer, spelling } from "./codes";
import { courseBonus, effects } from "./effects";
import { ITEM_TYPES } from "./item-fields";
import { cleanMarkdown, descriptionFromHtml, fitted, lineFromHtml } from "./prose";
import { mergedByCode, withoutZeros } from "./strike-modes";

export type Options = {
  /** Replaces the figures that upstream gives all armour alike by those of each piece's material. */
  armourByMaterial: boolean;
  /** The room's, for a wound that arrives bleeding. */
  bloodLossInterval: number;
};

export type Context = { options: Options; tell: Tell };

const LOCATED_TRAUMAS = ["injury", "infection", "extendedShock", "coma", "physical"];

export function checked<E extends Entry>(fields: unknown): E {
  const parsed = entrySchema.safeParse(fields);
  if (parsed.success) return parsed.data as E;
  const [issue] = parsed.error.issues;
  throw new Unreadable(`Its ${issue?.path.join(" ")} is out of range (${issue?.message}).`);
}

export function reportScripts({ get }: Source, tell: Tell): void {
  for (const { title, shortcode } of recordsOf(get("actionDefs"))) {
    tell.skipped(
      `The action "${text(title) ?? text(shortcode) ?? ""}" is a script, which is never run or kept.`,
    );
  }
}

/** What can be settled about strike modes and traits only once any overrides are merged. */
function finishModes(fields: Fields, tell: Tell): void {
  const { type, strikeMode } = fields;
  if (type === "projectile") fields.traits = withoutZeros(fields.traits);
  if (isFields(strikeMode))
    fields.strikeMode = finished(strikeMode, lowerCode(strikeMode.code) ?? lowerCode(fields.code), fields);
  if (type !== "weapon") return;
  const free = codeNumberer(tell);
  fields.strikeModes = recordsOf(fields.strikeModes).map((mode) =>
    finished(mode, free(lowerCode(mode.code) ?? lowerCode(mode.name) ?? "mode"), fields),
  );
}

const finished = (mode: Fields, code: string | undefined, item: Fields): Fields => ({
  ...mode,
  code,
  name: mode.name || item.name,
  traits: withoutZeros(mode.traits),
});

/** An item from its source alone, or a referenced one with the source's overrides. */
export function convertItem(source: Source, { options, tell }: Context, base?: Item): Item {
  const known = ITEM_TYPES.get(source.type);
  if (!known)
    throw new Unreadable(`Its type, "${source.type.slice(0, 40)}", is not one that Gambeson plays.`);
  const { type, read } = known;
  const name = source.name ?? base?.name ?? codeOf(source.code);
  if (!name) throw new Unreadable("It has neither a name nor a code.");
  reportScripts(source, tell);

  const note = source.body === undefined ? lineFromHtml(source.get("notes")) : text(source.top.description);
  const description =
    source.body === undefined ? descriptionFromHtml(source.get("docHtml")) : cleanMarkdown(source.body);
  const code = spelling(type, codeOf(source.code) ?? base?.code ?? lowerCode(name) ?? type);
  const stated = read(source, tell);
  const fields = base ? (merged(base, stated) as Fields) : stated;
  if (base?.type === "weapon" && isFields(source.get("strikeModes")))
    fields.strikeModes = mergedByCode(base.strikeModes, recordsOf(stated.strikeModes));
  if (fields.level === undefined && (type === "ability" || type === "mystery")) fields.level = 0;
  Object.assign(fields, { type, id: code, code, name: fitted(name, tell, LIMITS.name) });
  if (note) fields.note = fitted(note, tell);
  if (description) fields.description = fitted(description, tell);
  if (source.top.effects) fields.effects = effects(source.top.effects, type, tell);
  if (type === "affliction" && source.top.effects) fields.courseBonus = courseBonus(source.top.effects);
  if (type === "trauma" && (fields.kind ?? "injury") !== "injury") {
    Object.assign(
      fields,
      { aspect: null },
      !LOCATED_TRAUMAS.includes(fields.kind as string) && { location: null },
    );
  }
  finishModes(fields, tell);
  const item = checked<Item>(fields);
  return item.type === "armour" && !base ? mendArmour(item, options.armourByMaterial, tell) : item;
}
