import type { Vector2 } from "@owlbear-rodeo/sdk";
import type { Grid, Token } from "../../src/play/core/scene";
import type { Scope } from "../../src/play/core/scope";
import { tokensById } from "../../src/play/encounter/fight";
import { map, type Overlay as Marks } from "../../src/play/encounter/map";
import type { Side } from "../../src/play/encounter/sides";
import { ourId } from "../owlbear/ids";
import type { Drawing, Overlay, Overlays } from "./overlay";
import { arrow, polygon, reachOutline } from "./shapes";

const COLOURS = { turn: "#ffc233", threat: "#f0443a", name: "#222639", markers: "#8c1d18" };

const CORNERS: Record<Side["shape"], number> = { circle: 16, triangle: 3, square: 4, hexagon: 6 };

/** Its name, what to draw, and where: all in cells, from the token's centre. */
type Piece = [name: string, drawing: Drawing, offset?: Vector2];

function groupPieces({ name, shape, colour }: Side, radius: number): Piece[] {
  const corner = { x: -radius * 0.72, y: -radius * 0.72 };
  const badge = { colour: "#ffffff", width: 0.02, fill: colour, opacity: 1 };
  return [
    [`Group ring: ${name}`, { kind: "ring", radius: radius - 0.045, paint: { colour, width: 0.06 } }],
    [
      `Group shape: ${shape}`,
      { kind: "outline", points: polygon(CORNERS[shape], 0.14), paint: badge },
      corner,
    ],
  ];
}

function piecesFor(marks: Marks, token: Token, grid: Grid): Piece[] {
  const { group, current, reach, label, markers } = marks;
  const radius = token.size / 2;
  const pieces = group ? groupPieces(group, radius) : [];
  if (current) {
    pieces.push([
      "Turn",
      { kind: "ring", radius: radius + 0.04, paint: { colour: COLOURS.turn, width: 0.08 } },
    ]);
  }
  if (reach !== null) {
    const colour = group?.colour ?? COLOURS.turn;
    const paint = { colour, width: 0.04, dash: 0.12, fill: colour, opacity: 0.12 };
    pieces.push([
      "Reach",
      { kind: "outline", points: reachOutline(grid, token.size, reach), paint, under: true },
    ]);
  }
  if (label) {
    const drawing = { kind: "label", text: label, side: "below", colour: COLOURS.name } as const;
    pieces.push(["Name", drawing, { x: 0, y: radius - 0.2 }]);
  }
  if (markers.length > 0) {
    const drawing = {
      kind: "label",
      text: markers.join("\n"),
      side: "above",
      colour: COLOURS.markers,
    } as const;
    pieces.push(["Markers", drawing, { x: 0, y: radius - 0.22 }]);
  }
  return pieces;
}

/** Everything that this viewer should see on the map, in cells. */
export function overlaysFor(scope: Scope, selection: string[]): Overlays {
  const overlays = new Map<string, Overlay>();
  const tokens = tokensById(scope);
  const grid = scope.scene?.grid;

  function put(token: Token, [name, drawing, offset = { x: 0, y: 0 }]: Piece, towards = ""): void {
    const at = { x: token.x + offset.x, y: token.y + offset.y };
    const id = ourId(`${token.id}/${name}${towards}`);
    overlays.set(id, { ...drawing, name, at, token: token.id, hidden: token.hidden });
  }

  for (const marks of map(scope, { selection })) {
    const token = tokens.get(marks.token);
    if (!token || !grid) continue;
    for (const piece of piecesFor(marks, token, grid)) put(token, piece);
    for (const threat of marks.threats.flatMap((id) => tokens.get(id) ?? [])) {
      const paint = { colour: "#ffffff", width: 0.015, fill: COLOURS.threat, opacity: 1 };
      put(threat, ["Threat", { kind: "outline", points: arrow(threat, token), paint }], `/${token.id}`);
    }
  }
  return overlays;
}
