import { newEntry } from "../rules/schema/entry";
import type { Skill } from "../rules/schema/mastery";
import { SKILL_CATEGORIES } from "../rules/terms";
import { named, rolesOf, wordsOf } from "./notation";

type SkillRow = [code: string, name: string, basis: string, multiplier: number, roles: string, note: string];

const SKILLS: Partial<Record<Skill["category"], SkillRow[]>> = {
  combat: [
    ["archery", "Archery", "per, dex", 1, "vcm", "Bows and crossbows"],
    ["bmrng", "Boomerang", "dex, per", 0, "vcm", "Curved throwing sticks"],
    ["dge", "Dodge", "agl, per", 2, "vcl", "Getting out of the way"],
    ["init", "Initiative", "wil, rea", 3, "vc", "Acting first and keeping your nerve"],
    ["melee", "Melee", "dex, agl", 2, "vcml", "Every hand weapon, shield and fist"],
    ["shok", "Shock", "str, end", 3, "vc", "Staying up when hurt"],
    ["slng", "Sling", "dex, per", 0, "vcm", "Stones and bullets"],
    ["thro", "Throwing", "dex, per", 2, "vcm", "Spears, axes and stones"],
  ],
  physical: [
    ["acro", "Acrobatics", "agl, end", 0, "vcml", "Tumbling and balance"],
    ["awar", "Awareness", "per, wil", 3, "v", "Noticing things"],
    ["clmb", "Climbing", "agl, dex", 3, "vcml", "Walls, trees and cliffs"],
    ["dnce", "Dancing", "agl, cre", 2, "vcl", "Steps and figures"],
    ["jump", "Jumping", "agl, str", 3, "vcl", "Gaps and fences"],
    ["lgdm", "Legerdemain", "dex, per", 0, "vcm", "Sleight of hand"],
    ["ridg", "Riding", "emp, agl", 1, "vcm", "Staying in the saddle"],
    ["stlth", "Stealth", "agl, wil", 3, "vcl", "Going unseen and unheard"],
    ["swim", "Swimming", "agl, end", 1, "vcml", "Staying afloat"],
  ],
  social: [
    ["chrm", "Charm", "cml, emp", 3, "vc", "Being liked"],
    ["cmd", "Command", "wil, elo", 2, "vc", "Being obeyed"],
    ["dscr", "Discourse", "rea, elo", 2, "v", "Arguing a case"],
    ["guil", "Guile", "emp, cre", 3, "v", "Lying well"],
    ["intr", "Intrigue", "emp, rea", 3, "v", "Learning who wants what"],
    ["sing", "Singing", "voi, cre", 3, "vcm", "Carrying a tune"],
    ["thtcs", "Theatrics", "cre, elo", 1, "vc", "Playing a part"],
  ],
  nature: [
    ["agri", "Agriculture", "per, wil", 0, "vcml", "Crops and fields"],
    ["anmcft", "Animalcraft", "emp, wil", 0, "vcml", "Keeping and training beasts"],
    ["fish", "Fishing", "per, wil", 0, "vcm", "Line, net and trap"],
    ["herb", "Herblore", "rea, per", 0, "vcm", "Plants that heal or harm"],
    ["mnrl", "Mineralogy", "rea, per", 0, "vc", "Ores and stone"],
    ["pilt", "Piloting", "rea, per", 0, "vcm", "Finding a way at sea"],
    ["smsh", "Seamanship", "wil, per", 0, "vcml", "Working a ship"],
    ["srvl", "Survival", "wil, rea", 1, "vcml", "Living off the land"],
    ["timb", "Timbercraft", "per, rea", 0, "vcml", "Felling and seasoning"],
    ["trak", "Tracking", "rea, per", 0, "vcml", "Reading a trail"],
  ],
  craft: [
    ["cmcs", "Ceramics", "dex, per", 0, "vcm", "Pots and tiles"],
    ["draw", "Drawing", "dex, cre", 2, "vcm", "Likenesses and maps"],
    ["fltch", "Fletching", "dex, per", 0, "vcm", "Making bows and arrows"],
    ["glas", "Glassworking", "per, dex", 0, "vcm", "Blowing and glazing"],
    ["hide", "Hideworking", "dex, per", 0, "vcm", "Tanning and leatherwork"],
    ["jewl", "Jewelcraft", "per, dex", 0, "vcm", "Gems and fine metals"],
    ["lock", "Lockcraft", "dex, per", 0, "vcm", "Making and picking locks"],
    ["masn", "Masonry", "dex, str", 0, "vcm", "Building in stone"],
    ["mtlc", "Metalcraft", "dex, str", 0, "vcm", "Forge work"],
    ["mill", "Milling", "per, str", 0, "vcm", "Grinding grain"],
    ["musc", "Musician", "per, cre", 0, "vcm", "Playing an instrument"],
    ["txtl", "Textilecraft", "dex, per", 0, "vcm", "Weaving and sewing"],
    ["wpnc", "Weaponcraft", "dex, str", 0, "vcm", "Making arms and armour"],
    ["wood", "Woodworking", "dex, str", 0, "vcm", "Carpentry"],
  ],
  lore: [
    ["brew", "Brewing", "per, rea", 0, "vcm", "Ale and wine"],
    ["cook", "Cookery", "per, rea", 2, "vcm", "Feeding people"],
    ["embl", "Embalming", "rea, per", 0, "vcm", "Preserving the dead"],
    ["eng", "Engineering", "rea, cre", 0, "vc", "Engines and works"],
    ["folklr", "Folklore", "rea, wil", 1, "v", "Tales and customs"],
    ["hrld", "Heraldry", "rea, wil", 0, "v", "Arms and lineages"],
    ["law", "Law", "rea, wil", 0, "v", "Courts and rights"],
    ["math", "Mathematics", "rea, cre", 0, "v", "Numbers and measures"],
    ["mrcn", "Mercantilism", "rea, per", 0, "v", "Buying and selling"],
    ["pfmy", "Perfumery", "per, rea", 0, "vc", "Scents and oils"],
    ["pysn", "Physician", "rea, per", 1, "vcm", "Treating wounds and sickness"],
    ["shpw", "Shipwright", "rea, cre", 0, "vc", "Building ships"],
  ],
  language: [
    ["common", "Common", "elo, rea", 0, "v", "The trade tongue"],
    ["lang", "Language", "elo, rea", 0, "v", "Any other tongue"],
  ],
  script: [
    ["runic", "Runic", "rea, per", 0, "vc", "Reading and cutting runes"],
    ["script", "Script", "rea, per", 0, "vc", "Reading and writing"],
  ],
  mystical: [["ritual", "Ritual", "wil, rea", 0, "vcm", "The rites of a faith"]],
};

export const basisOf = (codes: string): string =>
  `sb(${wordsOf(codes)
    .map((code) => `attr.${code}`)
    .join(", ")})`;

export const skills = (): Skill[] =>
  SKILL_CATEGORIES.flatMap((category) =>
    (SKILLS[category] ?? []).map(([code, name, basis, multiplier, roles, note]) =>
      newEntry("skill", {
        ...named(code, name),
        category,
        basis: basisOf(basis),
        multiplier,
        roles: rolesOf(roles),
        note,
      }),
    ),
  );
