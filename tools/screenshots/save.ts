import { join } from "node:path";
import type { Page, PageScreenshotOptions } from "@playwright/test";
import sharp, { type Sharp } from "sharp";

export const inProject = (path: string): string => join(import.meta.dirname, "../..", path);

/** A palette makes flat screens about a third of the size. */
export async function savePng(image: Sharp, path: string): Promise<void> {
  await image.png({ palette: true, effort: 10, dither: 0.5 }).toFile(inProject(path));
}

const TABLE_CONTROLS = ".paper.hint, .paper.room, .map-tools, .notices";

/** The page or a part of it, once it has come to rest, without the practice table's own controls. */
export async function picture(page: Page, clip?: PageScreenshotOptions["clip"]): Promise<Sharp> {
  await page.mouse.move(0, 0);
  // Portraits, lazy views and smooth scrolling give no one sign that they are done.
  await page.waitForTimeout(1500);
  const style = `${TABLE_CONTROLS} { display: none !important }`;
  return sharp(await page.screenshot({ animations: "disabled", clip, style }));
}
