/** The standard human body, facing the reader, with x = 0 down its middle. */

export type Point = readonly [x: number, y: number];

/** `label` is where its number goes, and `flag` where a wound goes when a number is shown too. */
export type Shape = { path: string; label: Point; flag: Point; mirrored?: boolean };

const shape = (path: string, label: Point, flag: Point): Shape => ({ path, label, flag });

const mirror = ([x, y]: Point): Point => [-x, y];

/** Drawn for the left side; the right is its mirror image. */
const paired = (shapes: Record<string, Shape>): [string, Shape][] =>
  Object.entries(shapes).flatMap(([code, left]): [string, Shape][] => [
    [`l${code}`, left],
    [`r${code}`, { path: left.path, label: mirror(left.label), flag: mirror(left.flag), mirrored: true }],
  ]);

/** At the size of the close-up; the figure wears it smaller. */
export const HEAD = new Map<string, Shape>([
  ["skullloc", shape("M-40 52C-42 20-24 0 0 0S42 20 40 52Z", [0, 32], [0, 12])],
  ["noseloc", shape("M-7 52H7L10 74 14 92H-14L-10 74Z", [0, 81], [0, 58])],
  ["mouthloc", shape("M-14 92H14L20 108Q0 118-20 108Z", [0, 102], [26, 108])],
  ["jawloc", shape("M-31 108H-20Q0 118 20 108H31C25 124 12 135 0 135S-25 124-31 108Z", [0, 124], [-28, 124])],
  ["neckloc", shape("M-24 120C-17 129-8 135 0 135S17 129 24 120L26 150Q0 164-26 150Z", [0, 146], [28, 146])],
  ...paired({
    eyeloc: shape("M7 52H40L39 74H10Z", [24, 63], [28, 45]),
    cheekloc: shape("M10 74H39C38 88 35 98 31 108H20L14 92Z", [25, 87], [50, 98]),
    earloc: shape("M40 54C50 46 58 54 56 66 55 77 47 86 38 85Z", [48, 66], [56, 42]),
  }),
]);

export const TRUNK_AND_LIMBS = new Map<string, Shape>([
  [
    "thrxloc",
    shape(
      "M-11.5 66Q0 72 11.5 66L26 73C27 90 32 100 35 108L31 138Q0 128-31 138L-35 108C-32 100-27 90-26 73Z",
      [0, 96],
      [0, 117],
    ),
  ],
  [
    "abdmnloc",
    shape(
      "M-31 138Q0 128 31 138C29 150 29 162 31 174Q0 184-31 174C-29 162-29 150-31 138Z",
      [0, 148],
      [0, 167],
    ),
  ],
  [
    "plvisloc",
    shape("M-31 174Q0 184 31 174L35 192C22 198 10 208 4 218H-4C-10 208-22 198-35 192Z", [0, 192], [0, 211]),
  ],
  ...paired({
    shldloc: shape("M26 73C42 74 53 80 56 100L35 108C32 100 27 90 26 73Z", [41, 91], [66, 82]),
    upaloc: shape("M35 108L56 100C60 114 63 126 65 138L45 144C41 132 37 120 35 108Z", [50, 123], [76, 116]),
    elbloc: shape("M45 144L65 138 70 157 50 163Z", [57.5, 150.5], [83, 145]),
    fraloc: shape("M50 163L70 157C76 172 77 188 80 204L65 208C60 194 52 180 50 163Z", [65, 181], [91, 177]),
    handloc: shape(
      "M65 208L80 204C86 208 93 214 96 222 93 226 89 223 87 220L89 238C86 246 74 248 70 240 66 230 64 218 65 208Z",
      [77, 226],
      [81, 254],
    ),
    thghloc: shape(
      "M35 192C41 220 39 255 34 284H11C6 262 3 240 4 218 10 208 22 198 35 192Z",
      [21, 240],
      [22, 262],
    ),
    kneeloc: shape("M11 284H34Q36 295 34 306H12Q10 295 11 284Z", [23, 295], [50, 295]),
    calfloc: shape("M12 306H34C39 326 34 352 31 376H17C14 352 8 326 12 306Z", [23, 332], [50, 336]),
    footloc: shape("M17 376H31C33 384 42 388 45 394Q46 399 40 399H18Q14 399 15 393Z", [26, 389], [58, 388]),
  }),
]);

/** Where a part's chance of being hit is written. */
export const PART_LABELS = new Map<string, Point>([
  ["headpart", [-68, 30]],
  ["torsopart", [0, 116]],
  ["larmpart", [102, 130]],
  ["rarmpart", [-102, 130]],
  ["llegpart", [72, 310]],
  ["rlegpart", [-72, 310]],
]);
