import type { CoveredLocation } from "../being/body";
import type { Derived } from "../being/derive";
import type { Trauma } from "../schema/harm";
import type { Aspect } from "../terms";
import { oldestFirst } from "../trauma/rest";
import { isOpenWound } from "../trauma/wounds";
import type { Site } from "./wound";

/** Oldest first. */
export const openWoundsAt = ({ being }: Derived, location: string): Trauma[] =>
  oldestFirst(being.traumas.filter((trauma) => isOpenWound(trauma) && trauma.location === location));

export function siteOf(derived: Derived, location: CoveredLocation, aspect: Aspect): Site {
  const { roles } = location.part;
  // A body that flags no location at all goes by its limbs' roles.
  const flagged = derived.locations.some(({ fumble, stumble }) => fumble || stumble);
  return {
    shock: location.shock,
    bleeding: location.bleeding,
    amputability: location.amputability,
    vital: roles.includes("vital"),
    fumble: flagged ? location.fumble : roles.includes("manipulator"),
    stumble: flagged ? location.stumble : roles.includes("locomotor"),
    armour: location.protection[aspect].value,
    rigid: location.rigid,
    bodyScale: derived.bodyScale.value,
    open: openWoundsAt(derived, location.code).map(({ level }) => level ?? 0),
  };
}
