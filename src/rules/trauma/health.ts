import { plural } from "../plural";
import type { Trauma } from "../schema/harm";
import type { Role, ShockState } from "../terms";
import { inLastingShock, overall, type FearState } from "./condition";
import type { PartState } from "./impairment";

export type HealthBand = "Excellent" | "Good" | "Fair" | "Poor" | "Morbid" | "Dead";

/** `cap` names what holds the value down; it is null at full health. */
export type Health = { value: number; band: HealthBand; bodyCap: number; cap: string | null };

export type HealthFactors = {
  limbs: PartState[];
  criticalParts: PartState[];
  fatigue: number;
  fear: FearState;
  state: ShockState;
  lastingShock: boolean;
};

type Cap = [label: string, value: number];

/** By how many parts are in the state: one, two, three or more. */
const PART_CAPS = {
  limb: { minor: [80, 50, 30], serious: [60, 20, 20], grievous: [30, 10, 10], unusable: [20, 10, 10] },
  "critical part": {
    minor: [50, 25, 25],
    serious: [20, 10, 10],
    grievous: [10, 10, 10],
    unusable: [0, 0, 0],
  },
};

const FEAR_CAPS: Partial<Record<FearState, Cap>> = {
  afraid: ["Afraid", 80],
  terrified: ["Terrified", 60],
  catatonic: ["Catatonic with fear", 30],
};

const SHOCK_CAPS: Partial<Record<ShockState, Cap>> = {
  stunned: ["Stunned", 60],
  incapacitated: ["Incapacitated", 30],
  unconscious: ["Unconscious", 20],
};

const BANDS = [
  [96, "Excellent"],
  [80, "Good"],
  [60, "Fair"],
  [30, "Poor"],
] as const;

const partCaps = (noun: keyof typeof PART_CAPS, states: PartState[]): Cap[] =>
  Object.entries(PART_CAPS[noun]).flatMap(([state, caps]): Cap[] => {
    const count = states.filter((each) => each === state).length;
    const cap = caps[Math.min(count, caps.length) - 1];
    const parts = `${count} ${plural(count, noun)}`;
    const label = state === "unusable" ? `${parts} unusable` : `${parts} with ${state} impairment`;
    return cap === undefined ? [] : [[label, cap]];
  });

export function healthBar(factors: HealthFactors): Health {
  const { fatigue, fear, state } = factors;
  const body = [...partCaps("critical part", factors.criticalParts), ...partCaps("limb", factors.limbs)];
  const bodyCap = Math.min(100, ...body.map(([, value]) => value));
  if (state === "dead") return { value: 0, band: "Dead", bodyCap, cap: "Dead" };

  const caps: (Cap | undefined)[] = [
    factors.lastingShock ? ["Lasting shock", 10] : undefined,
    ...body,
    SHOCK_CAPS[state],
    FEAR_CAPS[fear],
    fatigue > 0 ? [`Fatigue ${fatigue}`, Math.max(30, 100 - fatigue)] : undefined,
  ];
  const [lowest] = caps.filter((cap) => cap !== undefined).sort((a, b) => a[1] - b[1]);
  const value = Math.max(1, lowest?.[1] ?? 100);
  const band = BANDS.find(([from]) => value >= from)?.[1] ?? "Morbid";
  return { value, band, bodyCap, cap: lowest?.[0] ?? null };
}

export function healthOf(
  parts: { roles: Role[]; state: PartState }[],
  traumas: Trauma[],
  state: ShockState,
  fatigue: number,
): Health {
  const critical = parts.filter(({ roles }) => roles.includes("vital") || roles.includes("core"));
  return healthBar({
    limbs: parts.filter((part) => !critical.includes(part)).map((part) => part.state),
    criticalParts: critical.map((part) => part.state),
    fatigue,
    fear: overall("fear", traumas),
    state,
    lastingShock: inLastingShock(traumas),
  });
}
