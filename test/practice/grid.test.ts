import type { Grid } from "@owlbear-rodeo/sdk";
import { expect, test } from "vitest";
import { boundsOf } from "../../src/practice/map/bounds";
import { cellCentre, distance, parseScale, snap } from "../../src/practice/map/grid";
import { DEFAULT_GRID, tokenItem } from "../../src/practice/room/seed";

const grid = (fields: Partial<Grid>): Grid => ({ ...DEFAULT_GRID, ...fields });

test.each([
  ["SQUARE", "CHEBYSHEV", 4],
  ["SQUARE", "ALTERNATING", 5],
  ["SQUARE", "MANHATTAN", 7],
  ["SQUARE", "EUCLIDEAN", 5],
  ["ISOMETRIC", "CHEBYSHEV", 4],
  ["DIMETRIC", "MANHATTAN", 7],
  ["HEX_VERTICAL", "CHEBYSHEV", 7],
  ["HEX_HORIZONTAL", "CHEBYSHEV", 7],
  ["HEX_VERTICAL", "EUCLIDEAN", Math.sqrt(37)],
] as const)("four cells one way and three the other on %s, by %s, is %d", (type, measurement, cells) => {
  const on = grid({ type, measurement });
  expect(distance(on, cellCentre(on, { x: -1, y: 2 }), cellCentre(on, { x: 3, y: 5 }))).toBeCloseTo(cells);
});

test("a point snaps to its cell, and a token two squares wide to a corner", () => {
  expect(snap(DEFAULT_GRID, { x: 160, y: 290 })).toEqual({ x: 225, y: 225 });
  expect(snap(DEFAULT_GRID, { x: 160, y: 290 }, 2)).toEqual({ x: 150, y: 300 });
  expect(snap(grid({ type: "HEX_VERTICAL" }), { x: 80, y: 110 }).x).toBe(75);
});

test.each([
  ["5.00ft", 5, "ft", 2],
  ["1.5 m", 1.5, "m", 1],
  ["10", 10, "", 0],
  ["paces", 1, "paces", 0],
])("the scale %s parses", (raw, multiplier, unit, digits) => {
  expect(parseScale(raw).parsed).toEqual({ multiplier, unit, digits });
});

test("a mirrored, enlarged token has positive bounds", () => {
  const token = tokenItem({ name: "Ox", url: "" }, { position: { x: 300, y: 0 }, scale: { x: -2, y: 2 } });
  expect(boundsOf([token], 150)).toMatchObject({ min: { x: 150, y: -150 }, width: 300, height: 300 });
});
