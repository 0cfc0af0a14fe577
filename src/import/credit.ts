import { CREDIT } from "../catalogue/credit";
import { word } from "./fields";
import type { Source } from "./source";

const THALORNA = CREDIT.replace(
  "Based on Song of Heroic Lands",
  "Based on Thalorna, a setting for Song of Heroic Lands",
).replace("Song-of-Heroic-Lands-FoundryVTT", "thalorna");

/** The setting package is credited by its own repository. Newer notes name no package, but their folder does. */
export const creditFor = (path: string, { top }: Source): string =>
  word(top.package) === "thalorna" || /thalorna/i.test(path) ? THALORNA : CREDIT;
