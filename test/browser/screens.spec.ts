import type { Frame, Page } from "@playwright/test";
import { ambush } from "./screens/ambush";
import { faultsOf, inspect } from "./screens/inspect";
import { expect, test } from "./support";
import { prepared } from "./support/prepared";

type Name = string | RegExp;

/** Walks through one of the extension's frames, inspecting each screen on the way. */
async function walk(page: Page, path: RegExp, prefix: string) {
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

test("the inspection itself finds what is too wide, too small, too faint or unnamed", async ({ open }) => {
  const gm = await open({ seed: "empty" }).seat("gm");
  await gm.openPanel();
  const { frame } = await walk(gm.page, /panel/, "");
  await frame.locator(".welcome").evaluate((welcome) => {
    welcome.innerHTML = `<p style="width: 340px; color: #444">Faint</p><button style="height: 30px"></button>`;
  });
  const faults = (await faultsOf(frame)).join("\n");
  for (const fault of ["color-contrast", "button-name", "320 px, off the side", "sideways, under 44 px"])
    expect(faults).toContain(fault);
});

for (const theme of ["dark", "light"] as const) {
  test.describe(`every screen passes axe and fits, in the ${theme} theme`, () => {
    const device = { theme, phone: theme === "light" };
    test.slow();

    test("first run and the tour", async ({ open }) => {
      const gm = await open({ seed: "empty" }).seat("gm", device);
      await gm.openPanel();
      const { see, tap, tab, visit } = await walk(gm.page, /panel/, `${theme} new`);
      await see("welcome", "Welcome to Gambeson");
      await visit("restore", "Restore a campaign", "Restore a backup");
      await tap("Take the tour");
      await see("tour", "Broadsword");
      await tap("Leave the tour");
      await tap("New campaign");
      await tab("Party", "No characters yet");
      await visit("stock Beings", "New Being", "Basic Folk");
      await tab("Fight", /Start fight|Bind tokens/);
      await tab("Inbox", "Nothing waits");
      await tab("Log", "Nothing has been rolled");
    });

    test("the GM's panel", async ({ open, server }) => {
      const gm = await open({ seed: await prepared(server, ambush()) }).seat("gm", device);
      await gm.openPanel();
      const { tap, tab, visit } = await walk(gm.page, /panel/, `${theme} gm`);
      await tab("Inbox", "Shock");
      await tab("Fight", "Threatened");
      await visit("tokens", "Tokens", "Stranger");
      await tab("Party", "Untreated");
      await visit("shelf", "Home-made items", "Home-made items");
      await tab("Log", "waist deep");
      await visit("call for a test", "Call for a test", "Situational Modifier");
      await tap(/^Clock/);
      await visit("advance", "Advance", "New time");
      await visit("settings", "Settings", "Physical dice", async () => {
        await visit("backups", "Backups and keys", "Restore a backup");
        await visit("import", /^Import/, "Paste instead");
        await visit("phone link", "Open on your phone", "Copy link");
        await visit("about", "About", "Tom Rodriguez");
        await visit("help", "Help", "The basics", () => visit("glossary", /^Glossary/, "Skill Base"));
      });
    });

    test("a token's popovers", async ({ open, server }) => {
      const gm = await open({ seed: await prepared(server, ambush()) }).seat("gm", device);
      for (const [token, entry, sign] of [
        ["Stranger", "Bind", "From the library"],
        ["Maud", "Threats", "Bandit 1"],
        ["Maud", "Actions", "Fear Test"],
        ["Maud", "Attack", "Strike Mode"],
      ] as const) {
        await gm.menu(token, entry);
        await (await walk(gm.page, /popover/, `${theme} token`)).see(entry, sign);
        await gm.clickAway();
        await expect(gm.page.locator('iframe[title$=" popover"]')).toHaveCount(0);
      }
    });

    test("the sheet", async ({ open, server }) => {
      const maud = await open({ seed: await prepared(server, ambush()) }).seat("maud", device);
      await maud.menu("Maud", "Sheet");
      const { frame, see, tap, tab, visit } = await walk(maud.page, /popover/, `${theme} sheet`);
      await tab("Combat", "Held items");
      await tab("Health", "Abdomen");
      await visit("wound", /^Abdomen/, "Healing Rate");
      await visit("injury", "Add Injury", "Aspect");
      await tab("Gear", "On Body");
      await visit("weapon", /^Broadsword/, "Durability");
      await visit("library", "Add gear", "Dagger");
      for (const [name, sign] of [
        ["Profile", "Strength"],
        ["Facade", "Appearance"],
        ["Mystical", "Spirit"],
        ["Actions", "Fear Test"],
        ["Effects", "effect"],
      ] as const) {
        await frame.getByRole("tab", { name: "More" }).click();
        await tap(name);
        await expect(frame.getByRole("tabpanel", { name })).toContainText(sign);
        await see(name, "Maud");
      }
      await tab("Skills", "Dodge");
      await tap(/^Test Dodge/);
      await see("test dialog", "Situational Modifier");
      await tap("Roll");
      await see("result", "against");
    });

    test("the companion", async ({ open, server }) => {
      const wat = await open({ seed: await prepared(server, ambush()) }).seat("wat", { theme, phone: true });
      await wat.openPanel();
      for (const name of ["Settings", "Open on your phone"])
        await wat.panel.getByRole("button", { name }).click();
      const link = await wat.panel.getByLabel("Your link", { exact: true }).inputValue();
      await wat.page.goto(link.split("#")[0]!);
      const { frame, see, tap, tab, visit } = await walk(wat.page, /companion/, `${theme} companion`);
      await see("no link", "needs your own link");
      await frame.getByLabel("Or paste the link").fill(link);
      await tab("Inbox", "Dodge");
      await visit("defence", /^Options for Counterstrike/, "Strike Mode");
      await tap("Settings");
      await frame.getByLabel("Physical dice").check();
      await tap("Back");
      await visit("hand dice", /^Dodge/, "Number rolled");
      await tab("Log", "waist deep");
    });
  });
}
