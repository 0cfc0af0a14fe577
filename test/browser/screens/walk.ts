import { expect, type Frame, type Page } from "@playwright/test";
import { inspect } from "./inspect";

type Name = string | RegExp;

/** Walks through one of the extension's frames, inspecting each screen on the way. */
export async function walk(page: Page, path: RegExp, prefix: string) {
  const find = () => page.frames().findLast((frame) => path.test(frame.url()));
  await expect.poll(find).toBeDefined();
  const frame: Frame = find()!;
  const topmost = () => frame.locator("body:not(:has(dialog[open])), dialog[open]").last();
  const tap = (name: Name) => topmost().getByRole("button", { name, exact: true }).first().click();
  /** `sign` is text that shows once the screen has its data. */
  async function see(screen: string, sign: Name) {
    await expect(topmost().getByText(sign).filter({ visible: true }).first()).toBeVisible();
    await inspect(frame, `${prefix} ${screen}`);
  }
  return {
    frame,
    tap,
    see,
    tab: async (name: string, sign: Name) => {
      await frame.getByRole("tab", { name }).click();
      await see(name, sign);
    },
    /** Opens a dialog, a page or a menu, inspects it and whatever `within` opens from it, and leaves it. */
    visit: async (screen: string, button: Name, sign: Name, within?: () => Promise<void>) => {
      await tap(button);
      await see(screen, sign);
      await within?.();
      await page.keyboard.press("Escape");
    },
  };
}
