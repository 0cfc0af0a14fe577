import { expect, type FrameLocator, type Locator } from "@playwright/test";
import type { Seat } from "../support";
import { openTab, type Evening } from "./evening";

type Within = FrameLocator | Locator;

export const button = (within: Within, name: string | RegExp) =>
  within.getByRole("button", { name, exact: true });

/** A row of a list, which is named by its title and then its second line. */
export const row = (within: Within, title: string) =>
  within.locator("button.row-main").filter({ hasText: new RegExp(`^(\\w{1,3})?${title}\\b`) });

export const topPage = (frame: FrameLocator) => frame.locator("dialog[open]").last();

export const back = (frame: FrameLocator) => button(topPage(frame), "Back").click();

export async function openSheetTab(frame: FrameLocator, name: string) {
  const inBar = ["Combat", "Skills", "Health", "Gear"].includes(name);
  await frame.getByRole("tab", { name: inBar ? name : "More" }).click();
  if (!inBar) await button(frame, name).click();
  await expect(frame.getByRole("tabpanel", { name })).not.toBeEmpty();
}

export async function openSheet(seat: Seat, name: string, tab: string) {
  await openTab(seat, "Party");
  await row(seat.panel, name).click();
  await openSheetTab(seat.panel, tab);
}

export const closeSheet = (seat: Seat) => button(seat.panel, "Close the sheet").click();

export async function enter(field: Locator, text: string) {
  await field.fill(text);
  await field.press("Enter");
}

async function makeCharacter({ taps }: Pick<Evening, "taps">, seat: Seat, name: string) {
  const { panel } = seat;
  await openTab(seat, "Party");
  await button(panel, "New character").click();
  await panel.getByRole("searchbox").fill(`ready ${name.toUpperCase()}`);
  await row(topPage(panel), name).click();
  await panel
    .getByRole("dialog", { name: `New from ${name}` })
    .getByLabel("Name")
    .fill("Stranger");
  await button(panel, "Create").click();

  await button(panel, /^Stranger Played by/).click();
  await enter(topPage(panel).getByLabel("Name"), name);
  await back(panel);
  await expect(button(panel, new RegExp(`^${name} Played by`))).toBeVisible();

  await enter(panel.getByLabel("Voice score"), "16");
  await expect(button(panel, "Test Voice, 80")).toBeVisible();
  await openSheetTab(panel, "Skills");
  await taps(3, async () => {
    await row(panel, "Singing").click();
    await enter(panel.getByLabel("Mastery Level"), "48");
    await back(panel);
  });
  await expect(button(panel, "Test Singing, 48")).toBeVisible();

  await openSheetTab(panel, "Gear");
  await taps(3, async () => {
    await button(panel, "Add gear").click();
    await expect(panel.getByRole("searchbox", { name: "Search the library" })).toBeFocused();
    await seat.page.keyboard.type("crown");
    await row(topPage(panel), "Gold Crown").click();
    await back(panel);
  });
  await expect(button(panel, "Carried: Gold Crown")).toHaveAttribute("aria-pressed", "true");
  await closeSheet(seat);
}

export async function step2(evening: Evening) {
  const { gm, maud, osric, wat, tansy } = evening;
  const cast = Object.entries({ Maud: maud, Osric: osric, Wat: wat, Tansy: tansy });
  for (const [name, seat] of cast) await makeCharacter(evening, seat, name);
  await openTab(gm, "Party");
  for (const [name] of cast) await expect(row(gm.panel, name)).toContainText(`Played by ${name}`);
}

export async function step3({ gm, tansy }: Pick<Evening, "gm" | "tansy">) {
  await openSheet(tansy, "Tansy", "Facade");
  await button(tansy.panel, "Write: appearance").click();
  await tansy.panel.getByRole("textbox", { name: "Appearance" }).pressSequentially("Small and grave.");
  for (let left = 0; left < "grave.".length; left++) await tansy.page.keyboard.press("ArrowLeft");

  await openSheet(gm, "Tansy", "Gear");
  await button(gm.panel, "Suits of armour").click();
  await Promise.all([button(gm.panel, "Woodsman").click(), tansy.page.keyboard.type("very, ")]);
  await expect(button(gm.panel, /^Worn: Rawhide Cap/)).toHaveAttribute("aria-pressed", "true");
  await tansy.page.keyboard.type("very ");

  await openSheetTab(gm.panel, "Facade");
  await expect(gm.panel.getByText("Small and very, very grave.")).toBeVisible();
  await openSheetTab(tansy.panel, "Gear");
  await expect(button(tansy.panel, /^Worn: Rawhide Cap/)).toHaveAttribute("aria-pressed", "true");
  for (const seat of [gm, tansy]) await closeSheet(seat);
}

/** `tablet` is Wat's player under an id that the campaign has never seen. `dated` is how the unrolled test's date reads. */
export async function step38(
  { gm, taps }: Pick<Evening, "gm" | "taps">,
  tablet: Seat,
  dated: string | RegExp,
) {
  await gm.closePanel();
  await openTab(tablet, "Party");
  await taps(3, async () => {
    await button(tablet.panel, "Ask to play Wat").click();
    await expect(gm.badge).toBeVisible();
    await gm.openPanel();
    await button(gm.panel, "Approve").click();
  });
  await expect(button(tablet.panel, "Manage Wat")).toBeVisible();
  await openTab(tablet, "Inbox");
  const waiting = tablet.panel.getByRole("region", { name: "Waiting for you" });
  await expect(waiting).toContainText(dated);
  await expect(button(waiting, /Healing Test/)).toBeVisible();
}
