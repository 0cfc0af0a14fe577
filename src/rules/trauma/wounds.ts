import type { Trauma } from "../schema/harm";

export type Band = "minor" | "serious" | "grievous";

/** Undefined for a closed wound. */
export function bandOf(level: number | null): Band | undefined {
  if (!level || level < 1) return undefined;
  if (level === 1) return "minor";
  return level <= 3 ? "serious" : "grievous";
}

/** "M1", "S3", "G4" or "Closed". */
export function levelLabel(level: number | null): string {
  const band = bandOf(level);
  return band ? `${band.charAt(0).toUpperCase()}${level}` : "Closed";
}

export const isOpenWound = ({ kind, level }: Trauma): boolean => kind === "injury" && (level ?? 0) > 0;

export const bleeds = (trauma: Trauma): boolean => isOpenWound(trauma) && trauma.bloodLossInterval !== null;

export const isUntreated = (trauma: Trauma): boolean => isOpenWound(trauma) && trauma.healingRate === null;
