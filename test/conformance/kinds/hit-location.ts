import { aimingOf, findLocation } from "../../../src/rules/injury/hit-location";

const named = ({ id, weight }) => ({ code: id, name: id, weight });

export const run = ({ body, method, part, spread, targetZone, zoneDie, dice }, fixtures) => {
  const zones = fixtures[body].zones.map((zone) => ({
    ...named(zone),
    parts: zone.parts.map((each) => ({ ...named(each), locations: each.locations.map(named) })),
  }));
  const aiming = {
    "zone-die": () => ({ method: "zoneDie", targetZone, zoneDie }),
    aimed: () => aimingOf(zones, { part, spread }, "zoneDie"),
    drift: () => aimingOf(zones, { part, spread }, "drift"),
    unaimed: () => aimingOf(zones, null, "zoneDie"),
    limb: () => ({ method: "limb", part }),
  }[method]();
  const dieSizes = [];
  const hit = findLocation(zones, aiming, (sides) => dice[dieSizes.push(sides) - 1]);
  return {
    hitZone: hit.hitZone ?? null,
    part: hit.part?.code ?? null,
    location: hit.location?.code ?? null,
    dieSizes,
  };
};
