import type { Body, Part, Scar } from "../schema/body";
import type { Trauma } from "../schema/harm";
import type { Role } from "../terms";
import { bandOf } from "./wounds";

export type PartState = "none" | "minor" | "serious" | "grievous" | "unusable";

/** The penalty is 0 or less, and null for an unusable part. */
export type Impairment = { state: PartState; penalty: number | null };

export type PartHarm = { wounds: Pick<Trauma, "level" | "healingRate">[]; permanent: number; lost: boolean };

export const CHIP_COLOURS = {
  none: "white",
  minor: "yellow",
  serious: "blue",
  grievous: "blue",
  unusable: "black",
} as const satisfies Record<PartState, string>;

function woundPenalty({ level, healingRate }: PartHarm["wounds"][number]): number {
  const band = bandOf(level);
  if (band === "serious") return -10;
  return band === "minor" && (healingRate ?? 0) < 6 ? -5 : 0;
}

/** A part takes the worst of its harms, never their sum. */
export function partImpairment({ wounds, permanent, lost }: PartHarm): Impairment {
  if (lost || wounds.some(({ level }) => bandOf(level) === "grievous")) {
    return { state: "unusable", penalty: null };
  }
  const penalty = Math.min(0, permanent, ...wounds.map(woundPenalty));
  if (penalty === 0) return { state: "none", penalty };
  if (penalty >= -5) return { state: "minor", penalty };
  return { state: penalty >= -10 ? "serious" : "grievous", penalty };
}

export type ImpairedPart = Part & Impairment & { permanent: number };

/** Every part of a body, in order, with what its wounds and scars do to it. */
export function impairedParts(body: Body | undefined, traumas: Trauma[], scars: Scar[]): ImpairedPart[] {
  const injuries = traumas.filter(({ kind }) => kind === "injury");
  return (body?.zones ?? [])
    .flatMap(({ parts }) => parts)
    .map((part) => {
      const own = scars.filter((scar) => scar.part === part.code);
      const permanent = Math.min(0, ...own.map(({ impairment }) => impairment));
      const wounds = injuries.filter(({ location }) => part.locations.some(({ code }) => code === location));
      const lost = own.some(({ unusable }) => unusable);
      return { ...part, ...partImpairment({ wounds, permanent, lost }), permanent };
    });
}

/**
 * The worst-off part that a test needs, if any is impaired; a null penalty forces a critical failure.
 * The limbs gripping a weapon stand in for all manipulator parts.
 */
export function impairingPart<P extends Impairment & { roles: Role[] }>(
  parts: P[],
  testRoles: readonly Role[],
  gripping: P[] = [],
): P | undefined {
  const roles = gripping.length > 0 ? testRoles.filter((role) => role !== "manipulator") : testRoles;
  const needed = [...gripping, ...parts.filter((part) => part.roles.some((role) => roles.includes(role)))];
  const weight = ({ penalty }: P): number => penalty ?? Number.MIN_SAFE_INTEGER;
  return needed.filter(({ penalty }) => penalty !== 0).sort((a, b) => weight(a) - weight(b))[0];
}
