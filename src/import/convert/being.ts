import type { Core, Entry, Item } from "../../rules/schema/entry";
import { LIMITS } from "../../rules/terms";
import { at, code as codeOf, fieldsOf, isFields, listOf, lowerCode, text, type Fields } from "../fields";
import { attempt, Unreadable } from "../report";
import type { Source } from "../source";
import { convertBody, convertMovement } from "./body";
import { codeNumberer, matchSpellings } from "./codes";
import { effects } from "./effects";
import { checked, convertItem, reportScripts, type Context } from "./item";
import type { Owned } from "./packing";
import { fitted, fromHtml, particulars, section } from "./prose";
import { attributeDice, type Listed } from "./references";
import { conditionsOf, inStateOfPlay } from "./state-of-play";

export type Resolve = (wanted: NonNullable<Listed["wants"]>) => Item | undefined;

const PERSONAL = [
  "gender",
  "age",
  "born",
  "birthday",
  "occupation",
  "height",
  "weight",
  "frame",
  "appearance",
];

function proseOf({ top, get, body }: Source): Fields {
  if (body === undefined)
    return { appearance: fromHtml(get("appearance")), biography: fromHtml(get("dossier")) };
  const traits =
    listOf(top.traits)
      ?.filter(isFields)
      .flatMap((each) => Object.entries(each)) ?? Object.entries(fieldsOf(top.traits));
  const personal = PERSONAL.map((key) => [key, at(top.data, key)] as const).filter(([, value]) => value);
  const facts = particulars(
    Object.fromEntries([...traits, ...Object.entries(fieldsOf(top.social)), ...personal]),
  );
  return {
    appearance: section(body, "appearance"),
    biography: [section(body, "dossier"), facts].filter(Boolean).join("\n\n"),
  };
}

function convertItems(being: Source, listed: Listed[], resolve: Resolve, context: Context): Owned[] {
  const { tell } = context;
  const free = codeNumberer(tell);
  const dice = attributeDice(being, tell);
  return listed.flatMap(({ source, wants }, order) => {
    const base = wants && resolve(wants);
    if (wants && !base) {
      tell.skipped(
        `It refers to the ${source.type} "${wants.code}", which is in neither the files nor the library.`,
      );
      return [];
    }
    const item = attempt(
      () => convertItem(source, context, base),
      (cause) =>
        tell.skipped(`Its item "${source.name?.slice(0, 80) ?? wants?.code ?? ""}" was left out. ${cause}`),
    );
    if (!item) return [];
    Object.assign(item, { id: `i${order}`, order, code: free(item.code, item.type), credit: "" });
    // The library entry has the description; a copy in each of hundreds of Beings would outgrow the library.
    if (base && item.description === base.description) item.description = "";
    if (item.type === "attribute") item.dice = dice.get(item.code) ?? item.dice;
    return { source, item };
  });
}

export function convertBeing(
  source: Source,
  listed: Listed[],
  resolve: Resolve,
  context: Context,
): [Core, ...Entry[]] {
  const { tell } = context;
  const name = source.name ?? codeOf(source.code);
  if (!name) throw new Unreadable("It has neither a name nor a code.");
  const exported = source.body === undefined;
  reportScripts(source, tell);
  const prose = Object.entries(proseOf(source)).map(([field, words]) => [
    field,
    fitted(text(words) ?? "", tell),
  ]);
  const core = checked<Core>({
    type: "being",
    id: "being",
    name: fitted(name, tell, LIMITS.name),
    code: codeOf(source.code) ?? lowerCode(name) ?? "being",
    defaultGroup: text(source.get("defaultCombatGroup")),
    ...Object.fromEntries(prose),
    ...convertMovement(source, tell),
    ...(exported && conditionsOf(source)),
  });
  const body = convertBody(source, tell);
  const owned = convertItems(source, listed.slice(0, LIMITS.entries), resolve, context);
  matchSpellings(owned.map(({ item }) => item));
  const own = effects(source.top.effects, "being", tell).map((effect, order) =>
    checked({ type: "effect", id: `e${order}`, order, ...effect }),
  );
  const rest = [
    ...(body ? [body] : []),
    ...(exported ? inStateOfPlay(source, owned, context) : owned.map(({ item }) => item)),
    ...own,
  ];
  if (Math.max(rest.length, listed.length) >= LIMITS.entries)
    throw new Unreadable(
      `It has more than the ${LIMITS.entries.toLocaleString("en")} entries that a Being may have.`,
    );
  return [core, ...rest];
}
