import { newEntry } from "../rules/schema/entry";
import type { Attribute } from "../rules/schema/mastery";
import { named, wordsOf } from "./notation";

const USUAL_LIMITS = [4, 8, 12, 16];
const OPEN_BAND = 999;

const ATTRIBUTES: [code: string, name: string, bands: string, limits?: number[]][] = [
  ["str", "Strength", "Puny, Slight, Average, Strong, Mighty"],
  ["end", "Endurance", "Frail, Soft, Average, Hardy, Tireless"],
  ["dex", "Dexterity", "Fumbling, Awkward, Average, Deft, Masterly"],
  ["agl", "Agility", "Lumbering, Stiff, Average, Nimble, Catlike"],
  ["per", "Perception", "Oblivious, Dull, Average, Keen, Hawk-eyed"],
  ["snt", "Scent", "Blunt, Faint, Average, Keen, Acute, Tracking, Uncanny", [4, 7, 10, 13, 17, 22]],
  ["cml", "Comeliness", "Ugly, Plain, Average, Handsome, Striking"],
  ["aur", "Aura", "Dim, Faint, Average, Bright, Radiant"],
  ["wil", "Will", "Meek, Wavering, Average, Resolute, Unbending"],
  ["rea", "Reasoning", "Simple, Slow, Average, Clever, Brilliant"],
  ["cre", "Creativity", "Rigid, Literal, Average, Inventive, Inspired"],
  ["emp", "Empathy", "Cold, Distant, Average, Warm, Knowing"],
  ["elo", "Eloquence", "Tongue-tied, Halting, Average, Fluent, Silver-tongued"],
  ["voi", "Voice", "Grating, Rough, Average, Pleasant, Golden"],
  [
    "mor",
    "Morality",
    "Fiendish, Cruel, Corrupt, Selfish, Decent, Honest, Principled, Saintly",
    [2, 4, 7, 10, 13, 16, 18],
  ],
  ["pal", "Pall", "Touched, Tainted, Shadowed, Steeped, Consumed", [2, 5, 9, 14]],
];

export const attributes = (): Attribute[] =>
  ATTRIBUTES.map(([code, name, bands, limits = USUAL_LIMITS]) =>
    newEntry("attribute", {
      ...named(code, name),
      // Nobody is born with the Pall.
      ...(code !== "pal" && { score: 11, dice: "3d6" }),
      bands: wordsOf(bands).map((label, band) => ({ label, max: limits[band] ?? OPEN_BAND })),
    }),
  );
