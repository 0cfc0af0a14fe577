import { humanBody } from "../../catalogue/bodies";
import type { Body } from "../../rules/schema/body";
import { MEDIA, TIERS } from "../../rules/terms";
import { among, fieldsOf, flag, lowerCode, number, recordsOf, text, whole, type Fields } from "../fields";
import type { Tell } from "../report";
import type { Source } from "../source";
import { codeNumberer } from "./codes";
import { checked } from "./item";
import { protection, roles } from "./item-fields";

/** Upstream writes these fixed rules out as expressions. */
const STANDARD_RULES = {
  encumbrance: "floor(wt/4)",
  strMod: "-5*floor((str-10)/2)",
  personalFatigue: "enc+5",
  calc: "(9*str)+50",
};

function expectStandard(formula: unknown, name: keyof typeof STANDARD_RULES, tell: Tell): void {
  const written = text(formula);
  if (written && written.replace(/\s/g, "").toLowerCase() !== STANDARD_RULES[name]) {
    tell.repaired(`The formula "${written.slice(0, 80)}" is not evaluated: the standard rule applies.`);
  }
}

/** The members of one tier, each read and put among the `siblings` that its parent has. Orphans are dropped. */
function tier<Member extends Fields>(
  members: unknown,
  siblings: (member: Fields) => Fields[] | undefined,
  read: (member: Fields, code: string) => Member,
  tell: Tell,
): Map<string | undefined, Member> {
  const free = codeNumberer(tell);
  const byCode = new Map<string | undefined, Member>();
  for (const member of recordsOf(members)) {
    const written = lowerCode(member.shortcode) ?? lowerCode(member.name) ?? "unnamed";
    const place = siblings(member);
    if (!place) {
      tell.repaired(`"${written}" belongs to nothing in the body, and was dropped.`);
      continue;
    }
    const code = free(written);
    const made = read(member, code);
    place.push(made);
    byCode.set(code, made);
  }
  return byCode;
}

const zone = (each: Fields, code: string): Fields & { parts: Fields[] } => ({
  code,
  name: text(each.name) ?? code,
  weight: whole(each.probWeight),
  parts: [],
});

const part = (each: Fields, code: string): Fields & { locations: Fields[] } => ({
  code,
  name: text(each.name) ?? code,
  weight: whole(each.probWeight),
  roles: roles(each.roles),
  canHold: flag(each.canHoldItem),
  locations: [],
});

const location = (each: Fields, code: string): Fields => ({
  code,
  name: text(each.name) ?? code,
  weight: whole(each.probWeight),
  shock: whole(each.shockValue),
  bleeding: among(TIERS, each.bleedingSusceptibility),
  amputability: among(TIERS, each.amputability),
  fumble: flag(each.isFumble),
  stumble: flag(each.isStumble),
  protection: protection(each.protectionBase),
});

/** Older characters list parts with no zones, which can be read only as the human body. */
function zonesOfOlderBody(parts: Fields[], tell: Tell): unknown[] | undefined {
  const { zones } = humanBody();
  const human = zones.flatMap((zone) => zone.parts.map(({ code }) => code)).sort();
  if (
    parts
      .map(({ shortcode }) => lowerCode(shortcode) ?? "")
      .sort()
      .join() !== human.join()
  )
    return undefined;
  tell.repaired("Its body has no zones, and was given the standard human one.");
  return zones;
}

function zonesOf(structure: Fields, tell: Tell): unknown[] | undefined {
  if (recordsOf(structure.zones).length === 0) return zonesOfOlderBody(recordsOf(structure.parts), tell);
  const body: Fields[] = [];
  const zones = tier(structure.zones, () => body, zone, tell);
  const parts = tier(structure.parts, (each) => zones.get(lowerCode(each.bodyZoneCode))?.parts, part, tell);
  tier(structure.locations, (each) => parts.get(lowerCode(each.bodyPartCode))?.locations, location, tell);
  return body;
}

export function convertBody({ get }: Source, tell: Tell): Body | undefined {
  const zones = zonesOf(fieldsOf(get("body.structure")), tell);
  if (!zones) {
    tell.repaired("It has no body that can be read, so it arrives incorporeal.");
    return undefined;
  }
  const weight = number(get("body.weight.base")) ?? number(get("body.weight.calc"));
  if (weight === undefined) expectStandard(get("body.weight.calc"), "calc", tell);
  expectStandard(get("body.personalFatigue"), "personalFatigue", tell);
  return checked({
    type: "body",
    id: "body",
    zones,
    weight,
    reach: number(get("body.reachBase")),
    scale: number(get("body.bodyScaleBase")),
  });
}

export function convertMovement({ get }: Source, tell: Tell): Fields {
  const profiles = new Map<string, Fields>();
  for (const profile of recordsOf(get("movementProfiles"))) {
    const medium = among(MEDIA, profile.medium) ?? "terrestrial";
    expectStandard(profile.encumbrance, "encumbrance", tell);
    expectStandard(profile.strMod, "strMod", tell);
    if (profiles.has(medium)) tell.skipped(`A second ${medium} movement profile.`);
    else
      profiles.set(medium, {
        medium,
        feet: number(profile.feetPerRound),
        leagues: number(profile.leaguesPerWatch),
        disabled: flag(profile.disabled),
      });
  }
  const written = among(MEDIA, get("currentMoveMedium"));
  const [first = written ?? "none"] = profiles.keys();
  const medium = written && (written === "none" || profiles.has(written)) ? written : first;
  if (written && medium !== written)
    tell.repaired("Its current medium has no movement profile, so its first profile is current.");
  return { movement: [...profiles.values()], medium };
}
