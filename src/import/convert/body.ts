import { humanBody } from "../../catalogue/bodies";
import type { Body } from "../../rules/schema/body";
import { MEDIA, TIERS } from "../../rules/terms";
import { among, at, fieldsOf, flag, lowerCode, number, recordsOf, text, whole, type Fields } from "../fields";
import type { Tell } from "../report";
import type { Source } from "../source";
import { checked, codeNumberer } from "./item";
import { protection, roles } from "./item-fields";

/** Upstream writes these fixed rules out as expressions. */
const STANDARD_RULES = {
  encumbrance: "floor(wt/4)",
  strMod: "-5*floor((str-10)/2)",
  personalFatigue: "enc+5",
  calc: "(9*str)+50",
};

function expectStandard(fields: Fields, name: keyof typeof STANDARD_RULES, tell: Tell): void {
  const written = text(fields[name]);
  if (written && written.replace(/\s/g, "").toLowerCase() !== STANDARD_RULES[name]) {
    tell.repaired(`The formula "${written.slice(0, 80)}" is not evaluated: the standard rule applies.`);
  }
}

/** The members of one tier, by the code of their parent in the tier above. Orphans are dropped. */
function tier(
  members: unknown,
  parentKey: string,
  parents: Fields[],
  read: (member: Fields) => Fields,
  tell: Tell,
): Map<unknown, Fields[]> {
  const free = codeNumberer(tell);
  const byParent = new Map<unknown, Fields[]>(parents.map(({ code }) => [code, []]));
  for (const member of recordsOf(members)) {
    const code = lowerCode(member.shortcode) ?? lowerCode(member.name) ?? "unnamed";
    const siblings = byParent.get(lowerCode(member[parentKey]));
    if (siblings)
      siblings.push({
        code: free(code),
        name: text(member.name) ?? code,
        weight: whole(member.probWeight),
        ...read(member),
      });
    else tell.repaired(`"${code}" belongs to nothing in the body, and was dropped.`);
  }
  return byParent;
}

const location = (each: Fields): Fields => ({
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
  const zones = tier(structure.zones, "", [{}], () => ({}), tell).get(undefined) ?? [];
  const part = (each: Fields): Fields => ({ roles: roles(each.roles), canHold: flag(each.canHoldItem) });
  const parts = tier(structure.parts, "bodyZoneCode", zones, part, tell);
  const locations = tier(structure.locations, "bodyPartCode", [...parts.values()].flat(), location, tell);
  return zones.map((zone) => ({
    ...zone,
    parts: parts.get(zone.code)?.map((each) => ({ ...each, locations: locations.get(each.code) })),
  }));
}

export function convertBody({ get }: Source, tell: Tell): Body | undefined {
  const body = fieldsOf(get("body"));
  const zones = zonesOf(fieldsOf(body.structure), tell);
  if (!zones) {
    tell.repaired("It has no body that can be read, so it arrives incorporeal.");
    return undefined;
  }
  const weight = number(at(body, "weight.base")) ?? number(at(body, "weight.calc"));
  if (weight === undefined) expectStandard(fieldsOf(body.weight), "calc", tell);
  expectStandard(body, "personalFatigue", tell);
  return checked({
    type: "body",
    id: "body",
    zones,
    weight,
    reach: number(body.reachBase),
    scale: number(body.bodyScaleBase),
  });
}

export function convertMovement({ get }: Source, tell: Tell): Fields {
  const profiles = new Map<string, Fields>();
  for (const profile of recordsOf(get("movementProfiles"))) {
    const medium = among(MEDIA, profile.medium) ?? "terrestrial";
    expectStandard(profile, "encumbrance", tell);
    expectStandard(profile, "strMod", tell);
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
