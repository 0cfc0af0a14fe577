import type { Trauma } from "../schema/harm";
import type { TraumaKind } from "../terms";
import { bleeds } from "./wounds";

/** What a Being's traumas add up to. */

/** Mildest first. */
export const NERVE_STATES = {
  fear: ["steady", "afraid", "terrified", "catatonic"],
  morale: ["steady", "withdrawing", "routed", "catatonic"],
} as const;

export type Nerve = keyof typeof NERVE_STATES;
export type FearState = (typeof NERVE_STATES.fear)[number];
export type MoraleState = (typeof NERVE_STATES.morale)[number];
export type NerveState<N extends Nerve = Nerve> = (typeof NERVE_STATES)[N][number];

export const worstState = <N extends Nerve>(nerve: N, states: readonly string[]): NerveState<N> =>
  NERVE_STATES[nerve].findLast((state) => states.includes(state)) ?? "steady";

export const overall = <N extends Nerve>(nerve: N, traumas: Trauma[]): NerveState<N> =>
  worstState(
    nerve,
    traumas.filter(({ kind }) => kind === nerve).map(({ category }) => category),
  );

/** The sum of one kind's levels: Fatigue, Aural Shock Levels, Pall Stress Levels. */
export const totalLevel = (kind: TraumaKind, traumas: Trauma[]): number =>
  traumas.reduce((sum, trauma) => sum + (trauma.kind === kind ? (trauma.level ?? 0) : 0), 0);

/** Whether an Infection, Extended Shock or Coma is still running its course. */
export function isActive({ kind, ended, healingRate }: Trauma): boolean {
  if (kind === "infection") return (healingRate ?? 0) < 6;
  return (kind === "extendedShock" || kind === "coma") && !ended;
}

export const hasActive = (kind: TraumaKind, traumas: Trauma[]): boolean =>
  traumas.some((trauma) => trauma.kind === kind && isActive(trauma));

export const heldByPall = (traumas: Trauma[]): boolean =>
  traumas.some(({ kind, holdsUnconscious }) => kind === "pall" && holdsUnconscious);

export const inLastingShock = (traumas: Trauma[]): boolean =>
  hasActive("extendedShock", traumas) || hasActive("coma", traumas) || heldByPall(traumas);

export const isBleeding = (traumas: Trauma[]): boolean => traumas.some(bleeds);

export const FATIGUE_PER_LEVEL = 5;
const PSYCHE_TELLS_AFTER = 600;

/** The weakness that Aural Shock and Psyche Stress bring, which is never stored. */
export const derivedWeakness = (traumas: Trauma[], now: number): { cause: Trauma; level: number }[] =>
  traumas
    .filter(
      ({ kind, contracted }) =>
        kind === "auralShock" ||
        (kind === "psyche" && (contracted === null || now - contracted >= PSYCHE_TELLS_AFTER)),
    )
    .map((cause) => ({ cause, level: FATIGUE_PER_LEVEL * (cause.level ?? 0) }))
    .filter(({ level }) => level > 0);
