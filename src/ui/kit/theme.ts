import type { Theme } from "../../play/core/link";

type Rgb = [number, number, number];

const DEFAULTS = {
  dark: {
    background: "#222639",
    paper: "#2f3347",
    text: "#ffffff",
    secondaryText: "#bdbec4",
    accent: "#bb99ff",
    good: "#6fd394",
    bad: "#ff8f8a",
    waiting: "#f5bf58",
  },
  light: {
    background: "#f1f3f9",
    paper: "#ffffff",
    text: "#1f2025",
    secondaryText: "#5f6168",
    accent: "#7445db",
    good: "#17753f",
    bad: "#c0322b",
    waiting: "#8f5c00",
  },
};

/** Above the 4.5 that text needs, to leave room for the tint of a hovered row. */
const CONTRAST = 5.5;

const mix = (from: Rgb, to: Rgb, share: number): Rgb =>
  from.map((channel, index) => Math.round(channel + ((to[index] ?? 0) - channel) * share)) as Rgb;

/** A hex or rgb() colour as it looks on `ground`. */
function seenOn(ground: Rgb, colour: string): Rgb {
  const hex = /^#(\w{3,4})$/.exec(colour)?.[1]?.replace(/./g, "$&$&") ?? /^#(\w+)$/.exec(colour)?.[1];
  const parts = hex
    ? hex.match(/../g)?.map((pair, index) => parseInt(pair, 16) / (index === 3 ? 255 : 1))
    : colour.match(/[\d.]+/g)?.map(Number);
  const [red = 0, green = 0, blue = 0, alpha = 1] = parts ?? [];
  return mix(ground, [red, green, blue], alpha);
}

function luminance(colour: Rgb): number {
  const [red, green, blue] = colour.map((channel) =>
    channel <= 10 ? channel / 3294 : ((channel / 255 + 0.055) / 1.055) ** 2.4,
  ) as Rgb;
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(a: Rgb, b: Rgb): number {
  const ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** The theme's CSS variables. Each ink is lightened or darkened just enough to be read on both surfaces. */
export function colours({ mode, palette }: Theme): Record<string, string> {
  const given = { ...DEFAULTS[mode], ...palette };
  const extreme: Rgb = mode === "dark" ? [255, 255, 255] : [0, 0, 0];
  const background = seenOn(seenOn(extreme, DEFAULTS[mode].background), given.background);
  const paper = seenOn(background, given.paper);
  const ink = (colour: string): Rgb => {
    const start = seenOn(background, colour);
    const shades = Array.from({ length: 20 }, (_, step) => mix(start, extreme, step / 20));
    const legible = (shade: Rgb): boolean =>
      [background, paper].every((on) => contrast(shade, on) >= CONTRAST);
    return shades.find(legible) ?? extreme;
  };
  const variables = {
    background,
    paper,
    text: ink(given.text),
    muted: ink(given.secondaryText),
    accent: ink(given.accent),
    "on-accent": mode === "dark" ? background : paper,
    good: ink(given.good),
    bad: ink(given.bad),
    waiting: ink(given.waiting),
  };
  return Object.fromEntries(
    Object.entries(variables).map(([name, rgb]) => [`--${name}`, `rgb(${rgb.join(" ")})`]),
  );
}
