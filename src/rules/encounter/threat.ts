import { isDisabled, isOut, isProne, type Condition } from "./conditions";
import { reaches } from "./distance";
import { areAllies } from "./groups";

export type Menace = {
  group: string | null;
  conditions: readonly Condition[];
  hidden: boolean;
  reach: number | null;
};

export type Engagement<C> = { threats: C[]; engagedBy: C[]; outnumberedPenalty: number };

export const canThreaten = ({ conditions, hidden, reach }: Menace): boolean =>
  reach !== null &&
  !hidden &&
  !isOut(conditions) &&
  !isDisabled(conditions) &&
  !conditions.includes("stunned");

const hasEngagementZone = (menace: Menace): boolean => canThreaten(menace) && !isProne(menace.conditions);

export const alliesAmong = <C extends Menace>(others: C[], group: string | null): C[] =>
  others.filter((other) => areAllies(group, other.group));

/** Those of the other combatants that threaten one of `group`. The gap is asked for last, as it costs the most. */
export const threatsAmong = <C extends Menace>(
  others: C[],
  group: string | null,
  gapTo: (other: C) => number,
): C[] =>
  others.filter(
    (other) => !areAllies(group, other.group) && canThreaten(other) && reaches(other.reach, gapTo(other)),
  );

const outnumberedPenalty = (engagedBy: number): number => (engagedBy > 1 ? -10 * (engagedBy - 1) : 0);

export function engagementFrom<C extends Menace>(threats: C[]): Engagement<C> {
  const engagedBy = threats.filter(hasEngagementZone);
  return { threats, engagedBy, outnumberedPenalty: outnumberedPenalty(engagedBy.length) };
}
