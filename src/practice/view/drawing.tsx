import type { Curve, Image, Item, Label, Line, Path, Shape, Text } from "@owlbear-rodeo/sdk";
import type { PathCommand, ShapeStyle, TextContent, Vector2 } from "@owlbear-rodeo/sdk";
import type { VNode } from "preact";
import { imageBox, shapeBox } from "../map/bounds";
import { rotate, times } from "../map/vectors";

type Paint = Partial<ShapeStyle>;
type Words = { text?: string; children?: Words[] };

const paint = (style: Paint): Record<string, string | number | undefined> => ({
  fill: style.fillColor ?? "none",
  "fill-opacity": style.fillOpacity,
  stroke: style.strokeColor,
  "stroke-opacity": style.strokeOpacity,
  "stroke-width": style.strokeWidth,
  "stroke-dasharray": style.strokeDash?.join(" "),
});

const through = (points: Vector2[], closed = false): string =>
  `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}${closed ? "Z" : ""}`;

/** SVG has no conic, so it is drawn as the quadratic with the same control point. */
const LETTERS = "MLQQCZ";
const segment = ([verb, ...numbers]: PathCommand): string =>
  `${LETTERS[verb]}${numbers.slice(0, LETTERS[verb] === "Q" ? 4 : 6).join(" ")}`;

function ShapeDrawing({ shape }: { shape: Shape }): VNode {
  const { width, height, shapeType } = shape;
  const style = paint(shape.style);
  if (shapeType === "RECTANGLE") return <rect {...shapeBox(shape)} {...style} />;
  if (shapeType === "CIRCLE") return <ellipse rx={width / 2} ry={height / 2} {...style} />;
  const corners =
    shapeType === "TRIANGLE"
      ? [
          { x: 0, y: 0 },
          { x: 0.5, y: 1 },
          { x: -0.5, y: 1 },
        ]
      : [0, 60, 120, 180, 240, 300].map((angle) => rotate({ x: 0, y: 0.5 }, angle));
  return (
    <path
      d={through(
        corners.map((p) => times(p, { x: width, y: height })),
        true,
      )}
      {...style}
    />
  );
}

const flatten = ({ text = "", children = [] }: Words): string => text + children.map(flatten).join("");

const ruler = new OffscreenCanvas(1, 1).getContext("2d");

/** The text's lines, in a box whose top left corner is the origin. */
function layOut(text: TextContent): { width: number; height: number; lines: VNode[] } {
  const { fontSize, fontWeight, lineHeight, padding, textAlign } = text.style;
  const rows = text.type === "RICH" ? text.richText.map(flatten) : text.plainText.split("\n");
  const font = `${fontWeight} ${fontSize}px system-ui, sans-serif`;
  if (ruler) ruler.font = font;
  const widest = Math.max(...rows.map((row) => ruler?.measureText(row).width ?? 0));
  const step = fontSize * lineHeight;
  const width = text.width === "AUTO" ? widest + 2 * padding : text.width;
  const height = text.height === "AUTO" ? rows.length * step + 2 * padding : text.height;
  const x = { LEFT: padding, CENTER: width / 2, RIGHT: width - padding }[textAlign];
  const anchor = ({ LEFT: "start", CENTER: "middle", RIGHT: "end" } as const)[textAlign];
  const lines = rows.map((row, index) => (
    <text
      x={x}
      y={height / 2 + (index - (rows.length - 1) / 2) * step}
      text-anchor={anchor}
      style={{ font }}
      {...paint(text.style)}
    >
      {row}
    </text>
  ));
  return { width, height, lines };
}

/** A label keeps its size on screen, within its limits, and its pointer touches its position. */
function LabelDrawing({ label, zoom }: { label: Label; zoom: number }): VNode {
  const { width, height, lines } = layOut(label.text);
  const { pointerDirection = "DOWN", pointerHeight: gap = 0, ...style } = label.style;
  const [x, y] = {
    DOWN: [-width / 2, -height - gap],
    UP: [-width / 2, gap],
    LEFT: [gap, -height / 2],
    RIGHT: [-width - gap, -height / 2],
  }[pointerDirection];
  const size = Math.min(style.maxViewScale ?? Infinity, Math.max(style.minViewScale ?? 0, 1 / zoom));
  return (
    <g transform={`scale(${size}) translate(${x} ${y})`}>
      <rect
        width={width}
        height={height}
        rx={style.cornerRadius}
        fill={style.backgroundColor}
        opacity={style.backgroundOpacity}
      />
      {lines}
    </g>
  );
}

/** An item about its own origin. Kinds that the table cannot draw are stored and not shown. */
export function Drawing({ item, dpi, zoom }: { item: Item; dpi: number; zoom: number }): VNode | null {
  switch (item.type) {
    case "IMAGE":
      return <image href={(item as Image).image.url} {...imageBox(item as Image, dpi)} />;
    case "SHAPE":
      return <ShapeDrawing shape={item as Shape} />;
    case "LINE": {
      const { startPosition, endPosition, style } = item as Line;
      return <path d={through([startPosition, endPosition])} {...paint(style)} />;
    }
    case "CURVE": {
      const { points, style } = item as Curve;
      return <path d={through(points, style.closed)} {...paint(style)} />;
    }
    case "PATH": {
      const { commands, style } = item as Path;
      return <path d={commands.map(segment).join("")} {...paint(style)} />;
    }
    case "LABEL":
      return <LabelDrawing label={item as Label} zoom={zoom} />;
    case "TEXT":
      return <>{layOut((item as Text).text).lines}</>;
    default:
      return null;
  }
}
