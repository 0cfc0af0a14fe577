/** `tiers` is the initials of bleeding susceptibility, then amputability. */
type LocationRow = [code: string, name: string, weight: number, shock: number, tiers: string];
type PartRow = [code: string, name: string, weight: number, roles: string, locations: LocationRow[]];
type ZoneRow = [code: string, name: string, parts: PartRow[]];

const RIGHT_FIRST = ["Right", "Left"];
const LEFT_FIRST = ["Left", "Right"];

const pair = (sides: string[], [code, name, weight, roles, locations]: PartRow): PartRow[] =>
  sides.map((side) => {
    const letter = side.charAt(0).toLowerCase();
    const sided = locations.map(([place, label, ...rest]): LocationRow => [
      letter + place,
      `${side} ${label}`,
      ...rest,
    ]);
    return [letter + code, `${side} ${name}`, weight, roles, sided];
  });

const beastHead = (head: number, neck: number): PartRow => [
  "headpart",
  "Head",
  10,
  "vm",
  [
    ["headloc", "Head", head, 5, "mn"],
    ["neckloc", "Neck", neck, 5, "hl"],
  ],
];

const forelegs = (weight: number, roles: string): PartRow[] =>
  pair(LEFT_FIRST, ["forelegpart", "Foreleg", weight, roles, [["forelegloc", "Foreleg", 10, 2, "lm"]]]);

const tail = (weight: number, roles = ""): PartRow => [
  "tailpart",
  "Tail",
  weight,
  roles,
  [["tailloc", "Tail", 10, 1, "nh"]],
];

const hindquarters = (legWeight: number, leg: LocationRow[], tailWeight: number): ZoneRow => [
  "hindqtrzone",
  "Hindquarters",
  [...pair(LEFT_FIRST, ["hindlegpart", "Hind Leg", legWeight, "l", leg]), tail(tailWeight)],
];

const beastTorso = (...locations: LocationRow[]): ZoneRow => [
  "torsozone",
  "Torso",
  [["torsopart", "Torso", 10, "c", locations]],
];

const HIND_LEG: LocationRow[] = [["hindlegloc", "Hind Leg", 10, 2, "lm"]];
const HOOFED_HIND_LEG: LocationRow[] = [
  ["qtrloc", "Quarter", 5, 3, "mn"],
  ["hindlegloc", "Hind Leg", 4, 2, "lm"],
];
const TRUNK = beastTorso(
  ["thoraxloc", "Thorax", 5, 4, "mn"],
  ["abdloc", "Abdomen", 3, 4, "hn"],
  ["plvsloc", "Pelvis", 2, 4, "mn"],
);

const shortNecked = (forelegRoles: string): ZoneRow[] => [
  ["headzone", "Head", [beastHead(6, 4)]],
  ["forelegszone", "Forelegs", forelegs(1, forelegRoles)],
  TRUNK,
  hindquarters(9, HIND_LEG, 2),
];

export const BODY_PLANS = {
  human: [
    [
      "headzone",
      "Head",
      [
        [
          "headpart",
          "Head",
          1,
          "v",
          [
            ["skullloc", "Skull", 500, 5, "ln"],
            ["leyeloc", "Left Eye", 15, 5, "mn"],
            ["reyeloc", "Right Eye", 15, 5, "mn"],
            ["noseloc", "Nose", 30, 5, "mn"],
            ["lcheekloc", "Left Cheek", 60, 4, "mn"],
            ["rcheekloc", "Right Cheek", 60, 4, "mn"],
            ["learloc", "Left Ear", 15, 4, "mn"],
            ["rearloc", "Right Ear", 15, 4, "mn"],
            ["mouthloc", "Mouth", 30, 4, "mn"],
            ["jawloc", "Jaw", 60, 4, "mn"],
            ["neckloc", "Neck", 200, 5, "hl"],
          ],
        ],
      ],
    ],
    [
      "armszone",
      "Arms",
      [
        ...pair(RIGHT_FIRST, [
          "armpart",
          "Arm",
          2,
          "m",
          [
            ["shldloc", "Shoulder", 30, 3, "mn"],
            ["upaloc", "Upper Arm", 30, 1, "lm"],
            ["elbloc", "Elbow", 10, 2, "lm"],
            ["fraloc", "Forearm", 20, 1, "lm"],
            ["handloc", "Hand", 10, 2, "nh"],
          ],
        ]),
      ],
    ],
    [
      "torsozone",
      "Torso",
      [
        [
          "torsopart",
          "Torso",
          4,
          "c",
          [
            ["thrxloc", "Thorax", 40, 4, "mn"],
            ["abdmnloc", "Abdomen", 40, 4, "hn"],
            ["plvisloc", "Pelvis", 20, 4, "mn"],
          ],
        ],
      ],
    ],
    [
      "legszone",
      "Legs",
      [
        ...pair(RIGHT_FIRST, [
          "legpart",
          "Leg",
          3,
          "l",
          [
            ["thghloc", "Thigh", 40, 3, "ml"],
            ["kneeloc", "Knee", 10, 2, "lm"],
            ["calfloc", "Calf", 30, 1, "lm"],
            ["footloc", "Foot", 20, 2, "nm"],
          ],
        ]),
      ],
    ],
  ],
  canine: [
    ["fqtrzone", "Forequarters", [beastHead(3, 2), ...forelegs(5, "l")]],
    TRUNK,
    hindquarters(5, HIND_LEG, 10),
  ],
  clawed: shortNecked("ml"),
  stocky: shortNecked("l"),
  hoofed: [
    ["headzone", "Head", [beastHead(4, 6)]],
    ["forelegszone", "Forelegs", forelegs(1, "l")],
    beastTorso(["flkloc", "Flank", 6, 4, "mn"], ["abdloc", "Abdomen", 4, 4, "hn"]),
    hindquarters(9, HOOFED_HIND_LEG, 2),
  ],
  serpent: [
    ["headzone", "Head", [beastHead(4, 6)]],
    [
      "torsozone",
      "Forebody",
      [["forebodypart", "Forebody", 10, "cl", [["thoraxloc", "Thorax", 10, 4, "mn"]]]],
    ],
    [
      "hindbodyzone",
      "Hindbody",
      [["hindbodypart", "Hindbody", 6, "cl", [["abdloc", "Abdomen", 10, 4, "hn"]]], tail(4, "l")],
    ],
  ],
} satisfies Record<string, ZoneRow[]>;

export type BodyPlan = keyof typeof BODY_PLANS;
