import type { Grid, GridMeasurement, GridScale, GridType, Vector2 } from "@owlbear-rodeo/sdk";
import { add, length, subtract, times } from "./vectors";

const ROOT3 = Math.sqrt(3);

/** In cells: the steps to two neighbours, and the centre of cell (0, 0). */
type Lattice = { u: Vector2; v: Vector2; centre: Vector2 };

const diamonds = (halfWidth: number): Lattice => ({
  u: { x: halfWidth, y: 0.5 },
  v: { x: -halfWidth, y: 0.5 },
  centre: { x: 0, y: 0.5 },
});

const LATTICES: Record<GridType, Lattice> = {
  SQUARE: { u: { x: 1, y: 0 }, v: { x: 0, y: 1 }, centre: { x: 0.5, y: 0.5 } },
  HEX_VERTICAL: { u: { x: 1, y: 0 }, v: { x: 0.5, y: ROOT3 / 2 }, centre: { x: 0, y: 0 } },
  HEX_HORIZONTAL: { u: { x: 0, y: 1 }, v: { x: ROOT3 / 2, y: 0.5 }, centre: { x: 0, y: 0 } },
  ISOMETRIC: diamonds(ROOT3 / 2),
  DIMETRIC: diamonds(1),
};

const isHex = ({ type }: Grid): boolean => type.startsWith("HEX");

function inCells({ type, dpi }: Grid, point: Vector2): Vector2 {
  const { u, v, centre } = LATTICES[type];
  const { x, y } = subtract(times(point, 1 / dpi), centre);
  const determinant = u.x * v.y - u.y * v.x;
  return { x: (x * v.y - y * v.x) / determinant, y: (y * u.x - x * u.y) / determinant };
}

export function cellCentre({ type, dpi }: Grid, { x, y }: Vector2): Vector2 {
  const { u, v, centre } = LATTICES[type];
  return times(add(centre, add(times(u, x), times(v, y))), dpi);
}

function cellAt(grid: Grid, point: Vector2): Vector2 {
  const { x, y } = inCells(grid, point);
  if (!isHex(grid)) return { x: Math.round(x), y: Math.round(y) };
  const away = (cell: Vector2): number => length(subtract(cellCentre(grid, cell), point));
  return [Math.floor(x), Math.ceil(x)]
    .flatMap((column) => [Math.floor(y), Math.ceil(y)].map((row) => ({ x: column, y: row })))
    .reduce((best, cell) => (away(cell) < away(best) ? cell : best));
}

/** On squares, something an even number of cells wide sits on a corner. */
export function snap(grid: Grid, point: Vector2, cellsWide = 1): Vector2 {
  const even = grid.type === "SQUARE" && Math.round(cellsWide) % 2 === 0;
  const shift = times({ x: 0.5, y: 0.5 }, even ? grid.dpi : 0);
  return subtract(cellCentre(grid, cellAt(grid, add(point, shift))), shift);
}

const MEASURES: Record<GridMeasurement, (long: number, short: number) => number> = {
  CHEBYSHEV: (long) => long,
  ALTERNATING: (long, short) => long + Math.floor(short / 2),
  MANHATTAN: (long, short) => long + short,
  EUCLIDEAN: Math.hypot,
};

/** In cells, point to point. */
export function distance(grid: Grid, from: Vector2, to: Vector2): number {
  const exact = grid.measurement === "EUCLIDEAN";
  if (exact && isHex(grid)) return length(subtract(to, from)) / grid.dpi;
  const locate = exact ? inCells : cellAt;
  const { x, y } = subtract(locate(grid, to), locate(grid, from));
  const [across, down] = [Math.abs(x), Math.abs(y)];
  if (isHex(grid)) return (across + down + Math.abs(x + y)) / 2;
  return MEASURES[grid.measurement](Math.max(across, down), Math.min(across, down));
}

export function parseScale(raw: string): GridScale {
  const [, whole = "", decimals = "", unit = ""] = /^\s*(\d*)(?:\.(\d+))?(.*)$/s.exec(raw) ?? [];
  const multiplier = whole || decimals ? Number(`${whole}.${decimals}`) : 1;
  return { raw, parsed: { multiplier, unit: unit.trim(), digits: decimals.length } };
}

/** A rectangle that tiles the plane, and the grid's lines within it, in cells. */
export function gridTile(grid: Grid): { width: number; height: number; path: string } {
  const { u, v } = LATTICES[grid.type];
  if (grid.type === "SQUARE") return { width: 1, height: 1, path: "M0 0H1V1H0Z" };
  if (!isHex(grid)) {
    return { width: 2 * u.x, height: 1, path: `M0 0L${2 * u.x} 1M0 1L${2 * u.x} 0` };
  }
  const upright = v.x === 0.5;
  const at = (x: number, sixths: number): string =>
    upright ? `${x} ${(sixths * ROOT3) / 6}` : `${(sixths * ROOT3) / 6} ${x}`;
  const path = [
    `M${at(0.5, 0)}L${at(0.5, 1)}L${at(0, 2)}L${at(0, 4)}L${at(0.5, 5)}L${at(0.5, 6)}`,
    `M${at(0.5, 1)}L${at(1, 2)}L${at(1, 4)}L${at(0.5, 5)}`,
  ].join("");
  return upright ? { width: 1, height: ROOT3, path } : { width: ROOT3, height: 1, path };
}
