import { buildCurve, buildLabel, buildShape, type Item, type ShapeStyle } from "@owlbear-rodeo/sdk";
import { ourId } from "../owlbear/ids";
import type { Overlay, Stroke } from "./overlay";

export const OVERLAY_KEY = ourId("overlay");

const styleOf = ({ colour, width, dash, fill }: Stroke): ShapeStyle => ({
  strokeColor: colour,
  strokeOpacity: 1,
  strokeWidth: width,
  strokeDash: dash,
  fillColor: colour,
  fillOpacity: fill,
});

function drawingOf(overlay: Overlay): Item {
  switch (overlay.kind) {
    case "ring": {
      const { diameter, stroke } = overlay;
      return buildShape()
        .shapeType("CIRCLE")
        .width(diameter)
        .height(diameter)
        .style(styleOf(stroke))
        .layer("ATTACHMENT")
        .build();
    }
    case "outline": {
      const style = { ...styleOf(overlay.stroke), tension: 0, closed: true };
      const layer = overlay.stroke.fill === 1 ? "ATTACHMENT" : "DRAWING";
      return buildCurve().points(overlay.points).style(style).layer(layer).build();
    }
    case "label":
      return buildLabel()
        .plainText(overlay.text)
        .fontSize(overlay.fontSize)
        .fontWeight(600)
        .lineHeight(1.1)
        .padding(overlay.fontSize / 5)
        .backgroundColor(overlay.colour)
        .pointerDirection(overlay.side === "above" ? "DOWN" : "UP")
        .pointerWidth(0)
        .pointerHeight(0)
        .minViewScale(1)
        .maxViewScale(1)
        .build();
  }
}

export const itemOf = (id: string, overlay: Overlay): Item => ({
  ...drawingOf(overlay),
  id,
  name: overlay.name,
  position: overlay.at,
  visible: !overlay.hidden,
  locked: true,
  disableHit: true,
  metadata: { [OVERLAY_KEY]: true },
  attachedTo: overlay.token,
  // It follows a drag and a hiding at once. Mirroring must not flip its text, nor duplicating double it.
  disableAttachmentBehavior: ["SCALE", "ROTATION", "LOCKED", "COPY", "DELETE"],
});
