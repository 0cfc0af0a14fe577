import type { Grid, Image, Item, Metadata, Permission, Vector2 } from "@owlbear-rodeo/sdk";
import { nanoid } from "nanoid";

export type Seat = { id: string; name: string; role: "GM" | "PLAYER"; color: string };

export type SceneSeed = { name: string; grid?: Partial<Grid>; metadata?: Metadata; items: Item[] };

/** A new room. The first scene is open, and whoever makes the room takes the first seat. */
export type RoomSeed = {
  seats: Seat[];
  scenes: SceneSeed[];
  metadata?: Metadata;
  permissions?: Permission[];
};

export const DEFAULT_GRID: Grid = {
  dpi: 150,
  type: "SQUARE",
  measurement: "CHEBYSHEV",
  scale: "5ft",
  style: { lineType: "SOLID", lineOpacity: 0.4, lineColor: "DARK", lineWidth: 2 },
};

export const DEFAULT_PERMISSIONS: Permission[] = ["CHARACTER_UPDATE"];

const SEAT_COLORS = ["#ff7433", "#1a6aff", "#22a559", "#ee66ff", "#d9a400", "#26b8c7"];

/** Seats by name, the first for the GM. A seat's user id is its name in lower case. */
export const seatsFor = (names: string[]): Seat[] =>
  names.map((name, index) => ({
    id: name.toLowerCase(),
    name,
    role: index === 0 ? "GM" : "PLAYER",
    color: seatColor(index),
  }));

export const seatColor = (index: number): string => SEAT_COLORS[index % SEAT_COLORS.length] ?? "gray";

/** The centre of a square on the default grid. */
export const cell = (column: number, row: number): Vector2 => ({
  x: (column + 0.5) * DEFAULT_GRID.dpi,
  y: (row + 0.5) * DEFAULT_GRID.dpi,
});

export type Picture = { name: string; url: string };

const PICTURE_SIZE = 300;

/** A character one cell wide. Its picture has twice the scene's dpi, as Owlbear's stock tokens do. */
export const tokenItem = ({ name, url }: Picture, fields: Partial<Image> = {}): Image => ({
  id: nanoid(),
  type: "IMAGE",
  name,
  layer: "CHARACTER",
  visible: true,
  locked: false,
  createdUserId: "gm",
  lastModifiedUserId: "gm",
  lastModified: new Date().toISOString(),
  zIndex: Date.now(),
  position: cell(0, 0),
  rotation: 0,
  scale: { x: 1, y: 1 },
  metadata: {},
  image: { url, mime: "image/svg+xml", width: PICTURE_SIZE, height: PICTURE_SIZE },
  grid: { dpi: PICTURE_SIZE, offset: { x: PICTURE_SIZE / 2, y: PICTURE_SIZE / 2 } },
  textItemType: "LABEL",
  text: {
    type: "PLAIN",
    plainText: "",
    richText: [{ type: "paragraph", children: [{ text: "" }] }],
    width: "AUTO",
    height: "AUTO",
    style: {
      padding: 8,
      fontFamily: "Roboto",
      fontSize: 24,
      fontWeight: 400,
      textAlign: "CENTER",
      textAlignVertical: "BOTTOM",
      fillColor: "white",
      fillOpacity: 1,
      strokeColor: "white",
      strokeOpacity: 1,
      strokeWidth: 0,
      lineHeight: 1.5,
    },
  },
  ...fields,
});
