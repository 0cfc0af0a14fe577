import { expect, type Frame } from "@playwright/test";
import axe from "axe-core";

const SHAPES = [
  { name: "320 px", width: 320, height: 640, text: "100%" },
  { name: "sideways", width: 740, height: 360, text: "100%" },
  { name: "keyboard up", width: 360, height: 340, text: "100%" },
  { name: "200% text", width: 360, height: 740, text: "200%" },
];

/** Runs in the frame. Lists what spills sideways, what cannot be scrolled to, and what is too small to tap. */
function layoutFaults(): string[] {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const shown = [top, ...top.querySelectorAll("*")].filter(
    (each) => each.checkVisibility() && !each.closest(".spoken, svg *"),
  );
  const named = (each: Element) =>
    `<${each.localName} class="${each.getAttribute("class") ?? ""}"> ${(each.ariaLabel ?? each.textContent).slice(0, 30)}`;
  const scrolls = (each: Element) => /auto|scroll/.test(getComputedStyle(each).overflowY);
  const inScroller = (each: Element | null): boolean =>
    each !== null && (scrolls(each) || inScroller(each.parentElement));
  const faults: string[] = [];
  for (const each of shown) {
    const box = each.getBoundingClientRect();
    if (box.width === 0) continue;
    const field = each.matches("input, select, textarea");
    if (box.left < -1 || box.right > innerWidth + 1) faults.push(`off the side: ${named(each)}`);
    else if (!field && scrolls(each) && each.scrollWidth > each.clientWidth + 1)
      faults.push(`scrolls sideways: ${named(each)}`);
    if (each.matches(".scroll") && box.height < 44) faults.push(`no room left for ${named(each)}`);
    if (!field && !each.matches("button, summary")) continue;
    if (!inScroller(each) && (box.top < -1 || box.bottom > innerHeight + 1))
      faults.push(`out of reach: ${named(each)}`);
    const target = (each.closest("label") ?? each).getBoundingClientRect();
    // A glossary word is part of a line of text, like a link.
    if (!each.matches(".term") && Math.min(target.width, target.height) < 43.5)
      faults.push(`under 44 px: ${named(each)}`);
  }
  return faults.slice(0, 4);
}

/** The extension's frame as the whole window, so that the practice table's own layout plays no part. */
async function reshape(frame: Frame, shape?: (typeof SHAPES)[number]): Promise<void> {
  const page = frame.page();
  await frame.evaluate((size) => void (document.documentElement.style.fontSize = size), shape?.text ?? "");
  if (frame === page.mainFrame()) {
    await page.setViewportSize(shape ?? { width: 360, height: 740 });
  } else {
    const size =
      shape &&
      `iframe { width: ${shape.width}px !important; height: ${shape.height}px !important; min-width: 0 !important; max-width: none !important; max-height: none !important; flex: none !important }`;
    await page.evaluate((css) => {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(css);
      document.adoptedStyleSheets = [sheet];
    }, size ?? "");
  }
  if (!shape) return;
  await frame.waitForFunction(({ width, height }) => innerWidth === width && innerHeight === height, shape);
  // An open menu is placed again as the next frame is drawn.
  if (await frame.locator(":popover-open").count())
    await frame.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))));
}

/** What is wrong with what a frame now shows: by axe, and at each awkward size. */
export async function faultsOf(frame: Frame): Promise<string[]> {
  if (!(await frame.evaluate(() => "axe" in window))) await frame.evaluate(axe.source);
  const { violations } = await frame.evaluate<axe.AxeResults>(`axe.run({ resultTypes: ["violations"] })`);
  const faults = violations.map(
    ({ id, nodes }) => `${id}: ${nodes[0]!.html.slice(0, 160)} ${nodes[0]!.failureSummary}`,
  );
  for (const shape of SHAPES) {
    await reshape(frame, shape);
    faults.push(...(await frame.evaluate(layoutFaults)).map((fault) => `${shape.name}, ${fault}`));
  }
  await reshape(frame);
  return faults;
}

/** Faults are soft, so one run lists them all. `SCREENSHOTS=folder` also keeps a picture of each screen. */
export async function inspect(frame: Frame, screen: string): Promise<void> {
  await frame.evaluate(() => Promise.allSettled(document.getAnimations().map(({ finished }) => finished)));
  const folder = process.env.SCREENSHOTS;
  if (folder)
    await (frame.parentFrame() ? await frame.frameElement() : frame.page()).screenshot({
      path: `${folder}/${screen}.png`,
    });
  expect.soft(await faultsOf(frame), screen).toEqual([]);
}
