import { newEntry } from "../rules/schema/entry";
import type { Gear } from "../rules/schema/gear";
import { named } from "./notation";

const GEAR: [
  code: string,
  name: string,
  weight: number,
  value: number,
  durability: number,
  capacity?: number,
][] = [
  ["pence", "Pence", 0.004, 1, 3],
  ["gldcrwn", "Gold Crown", 0.0625, 240, 7],
  ["StdRtns", "Rations, Standard", 3, 2, 7],
  ["FRtns", "Rations, Iron", 3, 3, 7],
  ["LiteBdrl", "Bedroll, light", 4, 30, 7],
  ["HvyBlkt", "Blanket, heavy", 8, 20, 7],
  ["tentridged2", "Tent, Ridged, small", 22, 102, 6],
  ["torch2", "Torch", 1, 1, 9],
  ["tndrbx", "Tinderbox", 2, 6, 7],
  ["rope12hemp", "Rope, ½” hemp, per ft (330 lb cap.)", 0.08, 1, 5],
  ["grphook", "Grappling Hook", 4, 20, 9],
  ["cookkit", "Cooking Kit", 6, 40, 7],
  ["medsupil", "Medical Supplies, per IL", 0.1, 3, 0],
  ["surgkit", "Surgical Kit", 6, 120, 4],
  ["herbkit", "Herbalist's Kit", 3, 35, 5],
  ["lkpickkit", "Lockpicking Kit", 0.3, 45, 3],
  ["scabbard", "Scabbard", 1, 48, 8],
  ["saddleridi", "Saddle, Riding", 10, 80, 8],
  ["backpk", "Backpack", 2, 30, 8, 30],
  ["bgsmcvs", "Bag, sm, canvas", 0.5, 5, 8, 10],
  ["bpchmd", "Belt pouch, leather, med", 0.5, 4, 8, 3],
  ["wtrskin", "Waterskin, 2qt.", 1, 24, 7, 4],
  ["quiverlgsh", "Quiver, lg (shoulder)", 4, 10, 8, 2.5],
  ["arrowbag", "Arrow bag", 1, 216, 3, 20],
  ["chestwood", "Chest, wooden", 24, 18, 5, 80],
];

export const everydayGear = (): Gear[] =>
  GEAR.map(([code, name, weight, value, durability, capacity]) => {
    const fields = { ...named(code, name), weight, value, durability };
    return capacity ? newEntry("container", { ...fields, capacity }) : newEntry("misc", fields);
  });
