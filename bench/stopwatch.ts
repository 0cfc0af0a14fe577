import type { Browser } from "@playwright/test";

declare global {
  interface Window {
    /** When things happened in this frame, on the clock that all frames share. */
    moments: Partial<Record<"click" | "card" | "shown" | "overlays", number>>;
  }
}

function stopwatch(): void {
  const now = () => performance.timeOrigin + performance.now();
  window.moments = {};
  addEventListener("click", () => (window.moments.click = now()), true);
  addEventListener(
    "message",
    ({ data }) => data?.id === "OBR_SCENE_LOCAL_ADD_ITEMS" && (window.moments.overlays ??= now()),
  );
  new MutationObserver((changes) => {
    const added = changes
      .flatMap(({ addedNodes }) => [...addedNodes])
      .filter((node) => node instanceof Element);
    const has = (selector: string) =>
      added.some((node) => node.matches(selector) || node.querySelector(selector));
    if (has("article")) window.moments.card ??= now();
    if (has("output, [role=tabpanel] button.chip"))
      requestAnimationFrame(() => (window.moments.shown ??= now()));
  }).observe(document, { childList: true, subtree: true });
}

/** The same browser, with the stopwatch in every frame. */
export const timed = (browser: Browser): Browser =>
  ({
    async newContext(options) {
      // The tests' proxy for cutting a line would be timed too, and the peers do not go through it.
      const context = await browser.newContext({ ...options, proxy: undefined });
      // tsx wraps functions in a helper that pages do not have.
      await context.addInitScript("globalThis.__name = (value) => value");
      await context.addInitScript(stopwatch);
      return context;
    },
  }) as Browser;

type Evaluates = { evaluate<T>(run: (argument: string) => T, argument: string): Promise<T> };

/** Waits for a moment in a frame, and clears it for the next round. */
export async function moment(frame: Evaluates, name: keyof Window["moments"]): Promise<number> {
  for (let tries = 0; tries < 600; tries++) {
    await new Promise((resolve) => setTimeout(resolve, 150));
    const time = await frame.evaluate((key) => {
      const found = Reflect.get(window.moments, key);
      Reflect.deleteProperty(window.moments, key);
      return found;
    }, name);
    if (time) return time;
  }
  throw new Error(`No ${name} came`);
}
