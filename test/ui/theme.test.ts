import fc from "fast-check";
import { expect, test } from "vitest";
import { colours } from "../../src/ui/kit/theme";

/** The contrast ratio as WCAG defines it. */
function contrast(...pair: string[]) {
  const [darker, lighter] = pair
    .map((colour) => colour.match(/\d+/g)!.map((channel) => Number(channel) / 255))
    .map((rgb) => rgb.map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4)))
    .map(([red, green, blue]) => 0.2126 * red! + 0.7152 * green! + 0.0722 * blue!)
    .sort((a, b) => a - b);
  return (lighter! + 0.05) / (darker! + 0.05);
}

const colour = (min: number, max: number) =>
  fc.array(fc.integer({ min, max }), { minLength: 3, maxLength: 3 }).map((rgb) => `rgb(${rgb.join(", ")})`);

test.each([
  ["dark", colour(0, 96)],
  ["light", colour(176, 255)],
] as const)("any %s palette gives text a contrast of 4.5 on both surfaces", (mode, surface) => {
  const ink = colour(0, 255);
  const palettes = fc.record({
    background: surface,
    paper: surface,
    text: ink,
    secondaryText: ink,
    accent: ink,
  });
  fc.assert(
    fc.property(palettes, (palette) => {
      const made = colours({ mode, palette });
      for (const name of ["--text", "--muted", "--accent", "--good", "--bad", "--waiting"]) {
        for (const ground of ["--background", "--paper", "--on-accent"]) {
          expect(contrast(made[name]!, made[ground]!)).toBeGreaterThanOrEqual(4.5);
        }
      }
    }),
    { seed: 1 },
  );
});

test("a legible palette is kept, in any of the forms that hosts write it", () => {
  const palette = {
    background: "#222639",
    paper: "#333",
    text: "#fff",
    secondaryText: "rgba(255, 255, 255, 0.8)",
    accent: "#ccbbffff",
  };
  expect(colours({ mode: "dark", palette })).toMatchObject({
    "--background": "rgba(34, 38, 57, 1)",
    "--paper": "rgba(51, 51, 51, 1)",
    "--text": "rgba(255, 255, 255, 1)",
    "--muted": "rgba(211, 212, 215, 1)",
    "--accent": "rgba(204, 187, 255, 1)",
  });
});
