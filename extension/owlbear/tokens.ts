import type { Image, Item, Metadata, Vector2 } from "@owlbear-rodeo/sdk";
import * as z from "zod/mini";
import type { Binding, Token, TokenPatch } from "../../src/play/core/scene";
import { TOKEN_KEY } from "./ids";

const text = z.optional(z.string().check(z.minLength(1), z.maxLength(200)));

const bindingSchema = z.object({
  v: z.literal(1),
  being: text,
  template: text,
  encounter: text,
  group: text,
});

const CREATURE_LAYERS = ["CHARACTER", "MOUNT"];

/** Metadata that cannot be read leaves the token unbound, and stays on it until somebody binds it. */
function bindingOf(metadata: Metadata): Binding {
  const { being, template, encounter, group } = bindingSchema.safeParse(metadata[TOKEN_KEY]).data ?? {};
  return { being, template, encounter, group };
}

/** The value of our metadata key after a patch. */
export function patched(metadata: Metadata, change: TokenPatch["binding"]): Metadata {
  const fields = Object.entries({ ...bindingOf(metadata), ...change }).filter(([, value]) => value);
  return { v: 1, ...Object.fromEntries(fields) };
}

export function withPatches(items: Item[], patches: TokenPatch[]): Item[] {
  const byId = new Map(items.map((item) => [item.id, item]));
  for (const { token, binding } of patches) {
    const item = byId.get(token);
    if (!item) continue;
    byId.set(token, {
      ...item,
      metadata: { ...item.metadata, [TOKEN_KEY]: patched(item.metadata, binding) },
    });
  }
  return [...byId.values()];
}

/** In cells. An image is placed by its grid offset, and mirroring makes its scale negative. */
function centreOf({ image, grid, scale, rotation, position }: Image, dpi: number): Vector2 {
  const across = ((image.width / 2 - grid.offset.x) * scale.x) / grid.dpi;
  const down = ((image.height / 2 - grid.offset.y) * scale.y) / grid.dpi;
  const angle = (rotation * Math.PI) / 180;
  return {
    x: position.x / dpi + across * Math.cos(angle) - down * Math.sin(angle),
    y: position.y / dpi + across * Math.sin(angle) + down * Math.cos(angle),
  };
}

function tokenOf(item: Image, dpi: number): Token {
  const { image, grid, scale } = item;
  const longer = Math.max(image.width * Math.abs(scale.x), image.height * Math.abs(scale.y));
  const { x, y } = centreOf(item, dpi);
  return {
    x,
    y,
    id: item.id,
    name: item.text.plainText.trim() || item.name,
    picture: image.url,
    size: Math.max(1, Math.round(longer / grid.dpi)),
    hidden: !item.visible,
    ...bindingOf(item.metadata),
  };
}

const isCreature = (item: Item): item is Image =>
  item.type === "IMAGE" && CREATURE_LAYERS.includes(item.layer);

export const tokensOf = (items: Item[], dpi: number): Token[] =>
  items.filter(isCreature).map((item) => tokenOf(item, dpi));
