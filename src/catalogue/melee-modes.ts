/** `advantage` is the impact that one Tactical Advantage adds; `defence` modifies both block and counterstrike. */
export type MeleeRow = [
  name: string,
  hands: number,
  length: number,
  spread: number,
  impact: string,
  advantage: number,
  defence: number,
  traits: string,
];

/** By weapon code. */
export const MELEE_MODES: Record<string, MeleeRow[]> = {
  Kni: [
    ["Impale", 1, 2, 4, "1d8+2 p", 3, -10, "thrust"],
    ["Cut", 1, 2, 4, "1d10 e", 4, -10, "swung"],
    ["Pommel", 1, 2, 4, "1d6 b", 4, -10, "pommel"],
  ],
  Dgr: [
    ["Impale", 1, 3, 4, "1d8+2 p", 4, 0, "thrust"],
    ["Cut", 1, 3, 4, "1d10+1 e", 5, 0, "swung"],
    ["Pommel", 1, 3, 4, "1d6 b", 3, 0, "pommel"],
  ],
  ShrtSwd: [
    ["Cut", 1, 4, 6, "1d10+2 e", 5, 0, "swung"],
    ["Impale", 1, 4, 6, "1d8+1 p", 4, 0, "thrust"],
    ["Pommel", 1, 4, 4, "1d6 b", 3, 0, "pommel"],
    ["Half-Sword Impale", 2, 4, 4, "1d8+1 p", 4, 0, "thrust, halfSword"],
  ],
  BrdSwd: [
    ["Cut", 1, 5, 6, "1d10+3 e", 5, 0, "swung"],
    ["Impale", 1, 5, 6, "1d8+1 p", 4, 0, "thrust"],
    ["Pommel", 1, 5, 4, "1d6 b", 3, 0, "pommel"],
    ["Half-Sword Impale", 2, 5, 4, "1d8+1 p", 4, 0, "thrust, halfSword"],
  ],
  Falcn: [
    ["Cut", 1, 4, 6, "1d8+4 e", 6, -5, "swung"],
    ["Pommel", 1, 4, 4, "1d6 b", 6, -5, "pommel"],
  ],
  BstdSwd: [
    ["Cut", 1, 6, 8, "1d10+4 e", 5, 0, "swung, twoHndLen -1"],
    ["Impale", 1, 6, 8, "1d8+2 p", 4, 0, "thrust, twoHndLen -1"],
    ["Pommel", 1, 6, 4, "1d6 b", 3, 0, "pommel"],
    ["Half-Sword Impale", 2, 6, 6, "1d8+2 p", 4, 0, "thrust, halfSword"],
  ],
  BatlSwd: [
    ["Cut", 1, 6, 6, "1d10+5 e", 5, 0, "swung"],
    ["Impale", 1, 6, 6, "1d8+2 p", 4, 0, "thrust"],
    ["Pommel", 1, 6, 4, "1d6 b", 3, 0, "pommel"],
    ["Half-Sword Impale", 2, 6, 4, "1d8+2 p", 4, 0, "thrust, halfSword"],
  ],
  HAxe: [
    ["Cut", 1, 5, 8, "1d8+5 e", 6, -10, "swung"],
    ["Pommel", 1, 5, 4, "1d6 b", 6, -10, "pommel"],
  ],
  BAxe: [
    ["Cut", 1, 6, 8, "1d8+7 e", 6, -10, "swung"],
    ["Shaft", 1, 6, 8, "1d6+1 b", 6, -10, "shaft"],
  ],
  Clb: [
    ["Crush", 1, 4, 6, "1d6+1 b", 3, 0, "swung"],
    ["Pommel", 1, 4, 4, "1d6 b", 3, 0, "pommel"],
  ],
  WdMce: [
    ["Crush", 1, 4, 8, "1d6+3 b", 3, -5, "swung"],
    ["Pommel", 1, 4, 4, "1d6 b", 3, -5, "pommel"],
  ],
  Whmr: [
    ["Crush", 1, 5, 8, "1d6+4 b", 3, -10, "swung"],
    ["Impale", 1, 5, 8, "1d8+3 p", 4, -10, "swung"],
    ["Shaft", 1, 5, 8, "1d6+1 b", 3, -10, "shaft"],
  ],
  Maul: [
    ["Crush", 1, 5, 8, "1d6+6 b", 3, -5, "swung"],
    ["Shaft", 1, 5, 8, "1d6+1 b", 3, -5, "shaft"],
  ],
  BCFl: [
    ["Crush", 1, 5, 8, "1d6+5 b", 3, -10, "oppDef -10, long, swung"],
    ["Pommel", 1, 5, 4, "1d6 b", 3, -10, "oppDef -10, long, pommel"],
  ],
  Stf: [
    ["Crush", 1, 6, 8, "1d6+3 b", 3, 0, "swung, twoHndLen -1"],
    ["Shaft", 1, 6, 8, "1d6+1 b", 3, 0, "shaft"],
    ["Half-Sword Shaft", 2, 6, 6, "1d6 b", 3, 0, "halfSword"],
  ],
  Spr: [
    ["Impale", 1, 7, 8, "1d8+5 p", 4, 0, "couched, long, slow, thrust"],
    ["Shaft", 1, 7, 8, "1d6+1 b", 3, 0, "couched, long, shaft"],
    ["Half-Sword Shaft", 2, 7, 6, "1d6 b", 3, 0, "couched, long, slow, halfSword"],
    ["Half-Sword Impale", 2, 7, 6, "1d8+5 p", 4, 0, "couched, long, slow, thrust, halfSword"],
  ],
  Lnc: [
    ["Impale", 1, 8, 8, "1d8+6 p", 4, 0, "couched, long, slow, thrust"],
    ["Shaft", 1, 8, 8, "1d6+1 b", 3, 0, "couched, long, shaft"],
    ["Half-Sword Shaft", 2, 8, 6, "1d6 b", 3, 0, "couched, long, slow, halfSword"],
    ["Half-Sword Impale", 2, 8, 6, "1d8+6 p", 4, 0, "couched, long, slow, thrust, halfSword"],
  ],
  PAxe: [
    ["Cut", 1, 6, 8, "1d8+7 e", 6, -10, "long, swung"],
    ["Impale", 1, 6, 8, "1d8+4 p", 4, 0, "long, slow"],
    ["Crush", 1, 6, 8, "1d6+5 b", 3, -10, "long, swung"],
    ["Shaft", 1, 6, 8, "1d6+1 b", 6, -10, "long, shaft"],
    ["Half-Sword Shaft", 2, 6, 6, "1d6 b", 6, -10, "long, halfSword"],
    ["Half-Sword Impale", 2, 6, 6, "1d8+4 p", 4, 0, "long, slow, halfSword"],
  ],
  Bklr: [["Bash", 1, 1, 4, "1d6 b", 3, 0, "shieldMod +5"]],
  RndSh: [["Bash", 1, 1, 6, "1d6+1 b", 3, 0, "shieldMod +10"]],
  KnSh: [["Bash", 1, 1, 6, "1d6+1 b", 3, 0, "shieldMod +10"]],
  KiSh: [["Bash", 1, 1, 8, "1d6+1 b", 3, 0, "shieldMod +15"]],
  LBw75: [["Crush", 1, 5, 8, "1d6 b", 0, 0, "durabilityMod -5, swung"]],
  LBw100: [["Crush", 1, 6, 8, "1d6 b", 0, 0, "durabilityMod -5, swung"]],
  CBw60: [["Crush", 1, 4, 6, "1d6 b", 0, 0, "durabilityMod -5, swung"]],
  BodJav: [
    ["Impale", 1, 5, 8, "1d8+3 p", 4, 0, "long, thrust"],
    ["Shaft", 1, 5, 8, "1d6+1 b", 3, 0, "long, shaft"],
    ["Half-Sword Shaft", 2, 5, 6, "1d6 b", 3, 0, "long, halfSword"],
    ["Half-Sword Impale", 2, 5, 6, "1d8+3 p", 4, 0, "long, thrust, halfSword"],
  ],
  Shkn: [
    ["Cut", 1, 5, 8, "1d8+4 e", 6, -5, "swung"],
    ["Pommel", 1, 5, 4, "1d6 b", 6, -5, "pommel"],
  ],
};
