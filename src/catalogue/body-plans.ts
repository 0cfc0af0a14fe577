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

const BEAST_TORSO: ZoneRow = [
  "torsozone",
  "Torso",
  [
    [
      "torsopart",
      "Torso",
      10,
      "c",
      [
        ["thoraxloc", "Thorax", 5, 4, "mn"],
        ["abdloc", "Abdomen", 3, 4, "hn"],
        ["plvsloc", "Pelvis", 2, 4, "mn"],
      ],
    ],
  ],
];
const BEAST_HEAD: ZoneRow = [
  "headzone",
  "Head",
  [
    [
      "headpart",
      "Head",
      10,
      "vm",
      [
        ["headloc", "Head", 6, 5, "mn"],
        ["neckloc", "Neck", 4, 5, "hl"],
      ],
    ],
  ],
];
const HINDQUARTERS: ZoneRow = [
  "hindqtrzone",
  "Hindquarters",
  [
    ...pair(LEFT_FIRST, ["hindlegpart", "Hind Leg", 9, "l", [["hindlegloc", "Hind Leg", 10, 2, "lm"]]]),
    ["tailpart", "Tail", 2, "", [["tailloc", "Tail", 10, 1, "nh"]]],
  ],
];
const FORELEGS: ZoneRow = [
  "forelegszone",
  "Forelegs",
  [...pair(LEFT_FIRST, ["forelegpart", "Foreleg", 1, "l", [["forelegloc", "Foreleg", 10, 2, "lm"]]])],
];
const LONG_NECKED_HEAD: ZoneRow = [
  "headzone",
  "Head",
  [
    [
      "headpart",
      "Head",
      10,
      "vm",
      [
        ["headloc", "Head", 4, 5, "mn"],
        ["neckloc", "Neck", 6, 5, "hl"],
      ],
    ],
  ],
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
    [
      "fqtrzone",
      "Forequarters",
      [
        [
          "headpart",
          "Head",
          10,
          "vm",
          [
            ["headloc", "Head", 3, 5, "mn"],
            ["neckloc", "Neck", 2, 5, "hl"],
          ],
        ],
        ...pair(LEFT_FIRST, ["forelegpart", "Foreleg", 5, "l", [["forelegloc", "Foreleg", 10, 2, "lm"]]]),
      ],
    ],
    BEAST_TORSO,
    [
      "hindqtrzone",
      "Hindquarters",
      [
        ...pair(LEFT_FIRST, ["hindlegpart", "Hind Leg", 5, "l", [["hindlegloc", "Hind Leg", 10, 2, "lm"]]]),
        ["tailpart", "Tail", 10, "", [["tailloc", "Tail", 10, 1, "nh"]]],
      ],
    ],
  ],
  clawed: [
    BEAST_HEAD,
    [
      "forelegszone",
      "Forelegs",
      [...pair(LEFT_FIRST, ["forelegpart", "Foreleg", 1, "ml", [["forelegloc", "Foreleg", 10, 2, "lm"]]])],
    ],
    BEAST_TORSO,
    HINDQUARTERS,
  ],
  stocky: [BEAST_HEAD, FORELEGS, BEAST_TORSO, HINDQUARTERS],
  hoofed: [
    LONG_NECKED_HEAD,
    FORELEGS,
    [
      "torsozone",
      "Torso",
      [
        [
          "torsopart",
          "Torso",
          10,
          "c",
          [
            ["flkloc", "Flank", 6, 4, "mn"],
            ["abdloc", "Abdomen", 4, 4, "hn"],
          ],
        ],
      ],
    ],
    [
      "hindqtrzone",
      "Hindquarters",
      [
        ...pair(LEFT_FIRST, [
          "hindlegpart",
          "Hind Leg",
          9,
          "l",
          [
            ["qtrloc", "Quarter", 5, 3, "mn"],
            ["hindlegloc", "Hind Leg", 4, 2, "lm"],
          ],
        ]),
        ["tailpart", "Tail", 2, "", [["tailloc", "Tail", 10, 1, "nh"]]],
      ],
    ],
  ],
  serpent: [
    LONG_NECKED_HEAD,
    [
      "torsozone",
      "Forebody",
      [["forebodypart", "Forebody", 10, "cl", [["thoraxloc", "Thorax", 10, 4, "mn"]]]],
    ],
    [
      "hindbodyzone",
      "Hindbody",
      [
        ["hindbodypart", "Hindbody", 6, "cl", [["abdloc", "Abdomen", 10, 4, "hn"]]],
        ["tailpart", "Tail", 4, "l", [["tailloc", "Tail", 10, 1, "nh"]]],
      ],
    ],
  ],
} satisfies Record<string, ZoneRow[]>;

export type BodyPlan = keyof typeof BODY_PLANS;
