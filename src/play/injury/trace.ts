import type { Aiming, PartHit } from "../../rules/injury/hit-location";

/** How a blow came to fall where it did, in a line. */
export function traceOf(aiming: Aiming, { zone, roll, hitZone, drift = [] }: PartHit<unknown>): string {
  if (aiming.method === "limb") return "On the blocking limb";
  if (aiming.method === "drift") {
    return drift
      .map(
        ({ part, accuracy, roll }) =>
          `${part} (${roll === null ? `accuracy ${accuracy}` : `d${accuracy}: ${roll}`})`,
      )
      .join(" → ");
  }
  return `Target ZN ${aiming.targetZone}, d${aiming.zoneDie}: ${roll} → ZN ${hitZone}, ${zone?.name ?? "off the body"}`;
}
