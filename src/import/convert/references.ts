import { libraryKey } from "../../catalogue/library-entry";
import {
  at,
  code as codeOf,
  fieldsOf,
  isFields,
  lowerCode,
  number,
  recordsOf,
  text,
  type Fields,
} from "../fields";
import type { Tell } from "../report";
import { exportSource, type Source } from "../source";
import { dice, ITEM_TYPES } from "./item-fields";

/** One of a Being's items: complete in itself, or the overrides of the library entry that `wants` names. */
export type Listed = { source: Source; wants?: { key: string; code: string } };

function reference(type: string | undefined, code: string | undefined, overrides: Fields): Listed {
  const key = libraryKey({ type: ITEM_TYPES.get(type ?? "")?.type ?? type ?? "", code: code ?? "" });
  return { source: exportSource(overrides, type ?? ""), wants: { key, code: code ?? "" } };
}

function listed(entry: Fields): Listed {
  const pieces = (text(entry.model) || undefined)?.split("-");
  if (pieces) return reference(lowerCode(pieces.at(-2)), codeOf(pieces.at(-1)), entry);
  return entry.shortcode
    ? reference(lowerCode(entry.type), codeOf(entry.shortcode), entry)
    : { source: exportSource(entry) };
}

/** An entry of `data.items` that shares a key with one of `sohl.items` is the same item, and only fills gaps in it. */
function withDataItems(items: Fields[], extras: Fields[], tell: Tell): Fields[] {
  const filledIn = (item: Fields, extra: Fields): Fields => ({
    ...item,
    name: item.name || extra.name,
    system: {
      ...fieldsOf(item.system),
      quantity: number(at(item, "system.quantity")) ?? at(extra, "system.quantity"),
      weightBase: number(at(item, "system.weightBase")) ?? at(extra, "system.weight"),
    },
  });
  const byKey = new Map(extras.filter(({ key }) => key).map((extra) => [extra.key, extra]));
  const keys = new Set(items.map(({ key }) => key));
  const own = extras
    .filter(({ key }) => !key || !keys.has(key))
    .flatMap((extra): Fields[] => {
      if (!extra.model)
        tell.skipped(
          `"${text(extra.name) ?? text(extra.key) ?? "An item"}" names no library entry, so it was not added.`,
        );
      return extra.model ? [filledIn({ model: extra.model }, extra)] : [];
    });
  const filled = items.map((item) => {
    const extra = byKey.get(item.key);
    return extra ? filledIn(item, extra) : item;
  });
  return [...filled, ...own];
}

/** Everything that a note or an export says a Being has. */
export function itemsOf({ top, get, body }: Source, tell: Tell): Listed[] {
  if (body === undefined) return recordsOf(top.items).map((item) => ({ source: exportSource(item) }));
  if (top.gear) tell.skipped("Its top-level gear list is not its inventory, so nothing was added from it.");
  const scores = Object.entries(fieldsOf(get("attributes"))).map(([shortcode, scoreBase]) => ({
    type: "attribute",
    shortcode,
    system: { scoreBase },
  }));
  const affiliations = Object.entries(fieldsOf(at(top, "data.affiliations"))).map(([name, standing]) => ({
    model: `affiliation-${name.split("-").at(-1)}`,
    system: isFields(standing) ? { level: standing.rank, office: standing.office } : {},
  }));
  const items = withDataItems(recordsOf(get("items")), recordsOf(at(top, "data.items")), tell);
  return [...scores, ...items, ...affiliations].map(listed);
}

/** The dice for rolling up an individual, by attribute code. */
export const attributeDice = ({ get }: Source, tell: Tell): Map<string | undefined, string | undefined> =>
  new Map(
    Object.entries(fieldsOf(get("attrRollFormula"))).map(([code, formula]) => [
      lowerCode(code),
      dice(formula, tell),
    ]),
  );
