/** Shown wherever the catalogue's figures or imported entries are, as their licence asks. */
export const CREDIT =
  "Based on Song of Heroic Lands, © 2024–2026 Tom Rodriguez " +
  "(https://github.com/HeroicLands/Song-of-Heroic-Lands-FoundryVTT), licensed CC BY-SA 4.0 " +
  "(https://creativecommons.org/licenses/by-sa/4.0/), without warranty. Converted and modified. " +
  "Not endorsed by its author.";
