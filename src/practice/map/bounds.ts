import type { BoundingBox, Curve, Image, Item, Line, Path, Shape } from "@owlbear-rodeo/sdk";
import type { Vector2 } from "@owlbear-rodeo/sdk";
import { add, ORIGIN, rotate, times } from "./vectors";

type Box = { x: number; y: number; width: number; height: number };

export function imageBox({ image, grid }: Image, dpi: number): Box {
  const k = dpi / grid.dpi;
  return { ...times(grid.offset, -k), width: image.width * k, height: image.height * k };
}

/** Circles and hexagons are centred on their position, rectangles hang from a corner, triangles from the apex. */
export function shapeBox({ shapeType, width, height }: Shape): Box {
  const x = shapeType === "RECTANGLE" ? 0 : -width / 2;
  const y = shapeType === "RECTANGLE" || shapeType === "TRIANGLE" ? 0 : -height / 2;
  return { x, y, width, height };
}

const corners = ({ x, y, width, height }: Box): Vector2[] =>
  [x, x + width].flatMap((across) => [y, y + height].map((down) => ({ x: across, y: down })));

function outline(item: Item, dpi: number): Vector2[] {
  switch (item.type) {
    case "IMAGE":
      return corners(imageBox(item as Image, dpi));
    case "SHAPE":
      return corners(shapeBox(item as Shape));
    case "LINE":
      return [(item as Line).startPosition, (item as Line).endPosition];
    case "CURVE":
      return (item as Curve).points;
    case "PATH":
      return (item as Path).commands.flatMap(([, x, y]) =>
        x === undefined || y === undefined ? [] : { x, y },
      );
    default:
      return [ORIGIN];
  }
}

export function boundsOf(items: Item[], dpi: number): BoundingBox {
  const points = items.flatMap((item) =>
    outline(item, dpi).map((p) => add(item.position, rotate(times(p, item.scale), item.rotation))),
  );
  const extreme = (pick: typeof Math.min): Vector2 =>
    points.reduce((a, b) => ({ x: pick(a.x, b.x), y: pick(a.y, b.y) }), points[0] ?? ORIGIN);
  const [min, max] = [extreme(Math.min), extreme(Math.max)];
  const center = times(add(min, max), 0.5);
  return { min, max, center, width: max.x - min.x, height: max.y - min.y };
}
