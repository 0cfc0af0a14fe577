import { newEntry } from "../rules/schema/entry";
import type { Affliction, Cadence, Trauma } from "../rules/schema/harm";
import { TIME_UNITS } from "../rules/terms";
import { byInitial, named } from "./notation";

type AfflictionRow = [
  code: string,
  name: string,
  kind: Affliction["kind"],
  transmission: Affliction["transmission"],
  onsetDays: string,
  course: string,
  resolution: string,
  outcome: Affliction["outcome"],
];

const AFFLICTIONS: AfflictionRow[] = [
  ["brnchts", "Bronchitis", "disease", "airborne", "1d4", "1 day", "14 days", "cured"],
  ["pnmna", "Pneumonia", "disease", "airborne", "1d4", "2 days", "21 days", "cured"],
  ["cholera", "Cholera", "disease", "ingested", "1d3", "1 day", "7 days", "cured"],
  ["typhfvr", "Typhoid Fever", "disease", "ingested", "2d6", "3 days", "28 days", "cured"],
  ["blkdth", "Black Death", "disease", "vector", "1d6", "1 day", "10 days", "death"],
  ["hemotxn", "Hemotoxin", "poison", "vector", "0", "4 hours", "2 days", "cured"],
  ["nrotxn", "Neurotoxin", "poison", "vector", "0", "1 hour", "12 hours", "cured"],
  ["hemlock", "Hemlock", "poison", "ingested", "0", "1 hour", "6 hours", "death"],
];

const CONDITIONS: [code: string, name: string, category: string, note: string][] = [
  ["rdmnc", "Right Dominance", "trait", "Right-handed"],
  ["ldmnc", "Left Dominance", "trait", "Left-handed"],
  ["immob", "Immobilized", "impediment", "The part keeps its grip but cannot act"],
];

function cadenceOf(text: string): Cadence {
  const [dice = "", unit] = text.split(" ");
  return { dice, unit: byInitial(TIME_UNITS, unit?.[0]) };
}

export const afflictions = (): Affliction[] =>
  AFFLICTIONS.map(([code, name, kind, transmission, onsetDays, course, resolution, outcome]) =>
    newEntry("affliction", {
      ...named(code, name),
      kind,
      transmission,
      outcome,
      level: 1,
      healingRate: 3,
      onsetFormula: { dice: onsetDays, unit: "day" },
      courseInterval: cadenceOf(course),
      resolutionInterval: cadenceOf(resolution),
    }),
  );

export const physicalConditions = (): Trauma[] =>
  CONDITIONS.map(([code, name, category, note]) =>
    newEntry("trauma", { ...named(code, name), kind: "physical", category, note }),
  );
