import { newEntry, type EntryDraft } from "../rules/schema/entry";
import type { Projectile, Weapon } from "../rules/schema/gear";
import type { StrikeMode } from "../rules/schema/strike-mode";
import { MELEE_MODES, type MeleeRow } from "./melee-modes";
import { impactOf, named, traitsOf } from "./notation";

type ModeDraft = NonNullable<EntryDraft<"weapon">["strikeModes"]>[number];

const WEAPONS: [
  code: string,
  name: string,
  weight: number,
  value: number,
  durability: number,
  heft: number,
][] = [
  ["Kni", "Knife", 1, 6, 10, 6],
  ["Dgr", "Dagger", 1, 24, 11, 7],
  ["ShrtSwd", "Shortsword", 2, 96, 12, 8],
  ["BrdSwd", "Broadsword", 3, 156, 12, 10],
  ["Falcn", "Falchion", 3, 120, 12, 12],
  ["BstdSwd", "Bastard Sword", 5, 184, 12, 14],
  ["BatlSwd", "Battlesword", 7, 240, 13, 18],
  ["HAxe", "Handaxe", 4, 84, 11, 13],
  ["BAxe", "Battleaxe", 6, 108, 12, 17],
  ["Clb", "Club", 3, 12, 9, 11],
  ["WdMce", "Mace, Wood Handle", 3, 84, 11, 11],
  ["Whmr", "Warhammer", 4, 84, 11, 13],
  ["Maul", "Maul", 7, 96, 12, 18],
  ["BCFl", "Ball & Chain Flail", 4, 72, 12, 14],
  ["Stf", "Staff", 4, 24, 11, 12],
  ["Spr", "Spear", 4, 60, 11, 13],
  ["Lnc", "Lance", 7, 120, 11, 17],
  ["PAxe", "Poleaxe", 7, 96, 11, 18],
  ["Bklr", "Buckler", 3, 30, 9, 8],
  ["RndSh", "Roundshield", 6, 48, 10, 10],
  ["KnSh", "Knight's Shield", 5, 60, 11, 10],
  ["KiSh", "Kite Shield", 7, 72, 11, 11],
  ["LBw75", "Longbow 75", 2, 45, 10, 12],
  ["LBw100", "Longbow 100", 3, 54, 10, 13],
  ["CBw60", "Composite Bow 60", 2, 420, 11, 11],
  ["WCxBw120", "Wooden Crossbow 120", 4, 84, 10, 0],
  ["Slng", "Sling", 0.1, 6, 9, 0],
  ["BodJav", "Javelin, Bodkin", 3, 36, 10, 11],
  ["Shkn", "Throwing Axe", 2, 48, 10, 10],
];

type MissileRow = [
  skill: string,
  ammunition: StrikeMode["projectile"],
  range: number,
  volley: number,
  draw: number,
  impact: string,
  traits: string,
];

const MISSILE_MODES: Record<string, MissileRow> = {
  Spr: ["thro", "none", 40, 2, 0, "1d8+5 p", "impTA 4"],
  LBw75: ["archery", "arrow", 180, 4, 75, "+2 p", ""],
  LBw100: ["archery", "arrow", 210, 4, 100, "+3 p", ""],
  CBw60: ["archery", "arrow", 180, 4, 60, "+2 p", ""],
  WCxBw120: ["archery", "bolt", 210, 4, 120, "+2 p", ""],
  Slng: ["slng", "bullet", 180, 4, 0, "1d10 b", ""],
  BodJav: ["thro", "none", 60, 2, 0, "1d8+2 p", "impTA 4"],
  Shkn: ["thro", "none", 40, 2, 0, "1d8+4 e", "impTA 6"],
};

const PROJECTILES: [
  code: string,
  name: string,
  kind: Projectile["kind"],
  weight: number,
  value: number,
  impact: string,
  traits: string,
][] = [
  ["ArwStd", "Standard Arrow", "arrow", 0.1, 0.22, "1d12 p", "AR 4"],
  ["ArwHBrd", "Heavy Broad Arrow", "arrow", 0.1, 0.22, "1d12 p", "AR 4, bleed"],
  ["ArwLBod", "Light Bodkin Arrow", "arrow", 0.08, 0.125, "1d8 p", "AR 4"],
  ["ArwLBrd", "Light Broad Arrow", "arrow", 0.08, 0.125, "1d8 p", "AR 4, bleed"],
  ["BltStd", "Standard Bolt", "bolt", 0.1, 0.22, "1d12 p", "AR 4"],
  ["BltHBrd", "Heavy Broad Bolt", "bolt", 0.1, 0.22, "1d12 p", "AR 4, bleed"],
  ["SSton", "Sling Stone", "bullet", 0.08, 0.16, "1d10 b", ""],
  ["LBul", "Lead Bullet", "bullet", 0.17, 1, "1d10 b", ""],
];

const meleeMode = ([
  name,
  parts,
  length,
  spread,
  impact,
  advantage,
  modifier,
  traits,
]: MeleeRow): ModeDraft => ({
  code: name.replace(/\W/g, "").toLowerCase(),
  name,
  skill: "melee",
  parts,
  length,
  attack: { spread },
  impact: impactOf(impact),
  traits: { ...traitsOf(traits), ...(advantage > 0 && { impTA: advantage }) },
  block: { modifier },
  counterstrike: { modifier },
});

const missileMode = ([skill, projectile, range, volley, draw, impact, traits]: MissileRow): ModeDraft => ({
  ...(projectile === "none"
    ? { code: "thrown", name: "Thrown", attack: { spread: 4 } }
    : { code: "ranged", name: "Ranged", parts: 2 }),
  type: "missile",
  skill,
  projectile,
  range,
  volley,
  draw,
  impact: impactOf(impact),
  traits: traitsOf(traits),
});

export const weapons = (): Weapon[] =>
  WEAPONS.map(([code, name, weight, value, durability, heft]) => {
    const missile = MISSILE_MODES[code];
    const strikeModes = [
      ...(MELEE_MODES[code] ?? []).map(meleeMode),
      ...(missile ? [missileMode(missile)] : []),
    ];
    return newEntry("weapon", { ...named(code, name), weight, value, durability, heft, strikeModes });
  });

export const projectiles = (): Projectile[] =>
  PROJECTILES.map(([code, name, kind, weight, value, impact, traits]) =>
    newEntry("projectile", {
      ...named(code, name),
      kind,
      weight,
      value,
      durability: 10,
      impact: impactOf(impact),
      traits: traitsOf(traits),
    }),
  );
