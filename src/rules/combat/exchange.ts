export const DEFENCES = ["dodge", "counterstrike", "block", "limbBlock", "ignore"] as const;
export type Defence = (typeof DEFENCES)[number];
export type Mishap = "fumble" | "stumble" | "misfire";

/** A finished test. One that was decided without a die has no roll. */
type Scored = { level: number; roll: number | null };

export type SideVerdict = { lands: boolean; advantages: number; mishap: Mishap | null };

export type Verdict = {
  /** Positive favours the attacker. */
  margin: number;
  attack: SideVerdict;
  defence: SideVerdict;
  onBlockingLimb: boolean;
  /** The blocking weapon may break. */
  breakCheck: boolean;
};

function mishapOf({ level, roll }: Scored, onFive: Mishap): Mishap | null {
  if (level >= 0) return null;
  return roll !== null && roll % 10 === 0 ? "fumble" : onFive;
}

/** Only a Block wins a tie. */
export const attackLands = (attack: number, kind: Defence, defence: number): boolean =>
  attack >= 1 && (kind === "ignore" || attack > defence || (attack === defence && kind !== "block"));

/** `defence` is absent exactly when the attack is ignored. */
export function judgeExchange(missile: boolean, attack: Scored, kind: Defence, defence?: Scored): Verdict {
  const margin = defence ? attack.level - defence.level : Math.max(0, attack.level);
  const tied = attack.level >= 1 && margin === 0;
  return {
    margin,
    attack: {
      lands: attackLands(attack.level, kind, defence?.level ?? 0),
      advantages: Math.max(0, margin - 1),
      mishap: mishapOf(attack, missile ? "misfire" : "stumble"),
    },
    defence: {
      lands: kind === "counterstrike" && (defence?.level ?? 0) >= 1,
      advantages: Math.max(0, -margin - 1),
      mishap: defence ? mishapOf(defence, "stumble") : null,
    },
    onBlockingLimb: tied && kind === "limbBlock",
    breakCheck: tied && kind === "block",
  };
}

/** The chance of each final level of a test. */
export type LevelOdds = (readonly [level: number, chance: number])[];

export function chanceUnhit(attack: LevelOdds, kind: Defence, defence: LevelOdds = [[0, 1]]): number {
  let chance = 0;
  for (const [attackLevel, attackChance] of attack) {
    for (const [defenceLevel, defenceChance] of defence) {
      if (!attackLands(attackLevel, kind, defenceLevel)) chance += attackChance * defenceChance;
    }
  }
  return chance;
}
