import type { Image } from "@owlbear-rodeo/sdk";
import { tokenItem } from "../../src/practice/room/seed";

export const road = (): Image =>
  tokenItem(
    { name: "Road", url: "" },
    {
      layer: "MAP",
      locked: true,
      position: { x: 0, y: 0 },
      image: { url: "/maps/road.svg", mime: "image/svg+xml", width: 1300, height: 1000 },
      grid: { dpi: 100, offset: { x: 0, y: 0 } },
    },
  );

export const captioned = (token: Image): Image => ({
  ...token,
  text: { ...token.text, plainText: token.name },
});
