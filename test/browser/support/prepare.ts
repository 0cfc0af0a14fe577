import { execFileSync } from "node:child_process";
import { findChromium } from "./chromium";

/** Runs once, before any browser test. `SKIP_BUILD=1` reuses the last build. */
export default function prepare(): void {
  findChromium();
  if (process.env.SKIP_BUILD) return;
  execFileSync("npm", ["run", "-s", "build"], { stdio: ["ignore", "ignore", "inherit"] });
}
