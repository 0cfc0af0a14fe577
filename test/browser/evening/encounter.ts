import { cell, tokenItem } from "../../../src/practice/room/seed";
import { PICTURES } from "../../../extension/practice/pictures";
import { expect, type PracticeRoom, type Seat } from "../support";
import { openTab, type Evening } from "./evening";

type Cast = Pick<Evening, "room" | "taps" | "gm" | "maud" | "wat">;

const PARTY = [
  ["Maud", PICTURES.sword, 3, 4],
  ["Osric", PICTURES.bow, 1, 5],
  ["Wat", PICTURES.spear, 3, 7],
  ["Tansy", PICTURES.herb, 2, 2],
] as const;
const BANDITS = [1, 2, 3, 4, 5, 6].map((number) => `Bandit ${number}`);
const ORDER = ["Maud", "Osric", ...BANDITS, "Wat", "Crossbowman 1", "Tansy"];
const BANDIT_PLACES = [
  [8, 7],
  [8, 1],
  [7, 3],
  [7, 4],
  [9, 3],
  [9, 6],
] as const;

const rows = (seat: Seat) => seat.panel.getByRole("list", { name: "Turn order" }).getByRole("listitem");
const row = (seat: Seat, name: string) => seat.panel.getByRole("listitem", { name, exact: true });
const order = (seat: Seat) => rows(seat).evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
const turnBar = (seat: Seat) => seat.panel.locator(".turn-bar");

/** Ends turns from the GM's panel until it is this combatant's. */
export async function passTurnTo(gm: Seat, name: string) {
  await gm.openPanel();
  const status = turnBar(gm).getByRole("status");
  for (
    let now = await status.innerText();
    !now.startsWith(`${name}'s turn`);
    now = await status.innerText()
  ) {
    await turnBar(gm).getByRole("button").click();
    await expect(status).not.toHaveText(now, { useInnerText: true });
  }
}

function openScene({ state }: PracticeRoom, name: string) {
  state.openScene(
    state.scenes.value.find((scene) => scene.name === name)?.id ?? state.addScene({ name, items: [] }),
  );
}

async function bind({ gm, taps }: Cast, token: string, choice: RegExp) {
  await gm.closePanel();
  await taps(3, async () => {
    await gm.menu(token, "Bind");
    await gm.popover.getByRole("button", { name: choice }).first().click();
    await expect.poll(async () => await gm.page.locator('iframe[title$=" popover"]').count()).toBe(0);
  });
}

export async function step5(evening: Cast) {
  const { room, gm, taps } = evening;
  openScene(room, "Road");
  room.state.write(
    PARTY.map(([name, { url }, column, line]) => tokenItem({ name, url }, { position: cell(column, line) })),
  );
  for (const [name] of PARTY) {
    await bind(evening, name, new RegExp(`^${name}`));
    await taps(2, () => gm.menu(name, "Sheet"));
    await expect(gm.popover.getByRole("heading", { name })).toBeVisible();
    await gm.clickAway();
  }
}

export async function step6(evening: Cast) {
  const { room, gm, maud, taps } = evening;
  room.state.write([tokenItem(PICTURES.hood, { position: cell(...BANDIT_PLACES[0]) })]);
  await bind(evening, "Bandit", /^Bandit/);
  await taps(0, async () => {
    for (const [index, [column, line]] of BANDIT_PLACES.entries()) {
      const name = `Bandit ${index + 1}`;
      if (index > 0) await gm.command("Bandit 1", "Duplicate");
      await gm.move(name, column, line);
      for (const seat of [gm, maud]) await expect(await seat.overlays("Name", name)).toHaveText([name]);
    }
  });
}

export async function step7(evening: Cast) {
  const { room, maud } = evening;
  room.state.write([tokenItem(PICTURES.crossbow, { position: cell(11, 8), visible: false })]);
  await bind(evening, "Crossbowman", /^Crossbowman/);
  await expect(await evening.gm.overlays("Name", "Crossbowman")).toHaveCount(1);
  await expect(await maud.overlays("", "Crossbowman")).toHaveCount(0);
}

export async function step8({ gm, maud, wat, taps }: Cast) {
  await maud.closePanel();
  await taps(3, () => gm.menu(ORDER, "Start fight"));
  await expect(maud.notices.filter({ hasText: "Maud's turn" })).toBeVisible();
  for (const seat of [gm, maud, wat]) await openTab(seat, "Fight");
  await expect.poll(() => order(gm)).toEqual(ORDER);
  for (const player of [maud, wat]) {
    await expect.poll(() => order(player)).toEqual(ORDER.filter((name) => name !== "Crossbowman 1"));
    await expect(row(player, "Bandit 3")).toContainText(/Bandits.*Initiative 45.*Move 50 ft/);
    await expect(player.panel.locator("body")).not.toContainText("Crossbowman");
    await expect(await player.overlays("", "Crossbowman")).toHaveCount(0);
  }
  await maud.closePanel();
  await maud.menu("Bandit 3");
  await expect(maud.menuEntries).toHaveText(["Attack", "Threats"]);
  await maud.clickAway();
}

export async function step9({ gm, maud, wat }: Cast) {
  for (const seat of [gm, maud, wat]) {
    await openTab(seat, "Fight");
    await expect(row(seat, "Maud")).toHaveAttribute("aria-current", "true");
    await expect(await seat.overlays("Turn", "Maud")).toHaveCount(1);
  }
  await expect(turnBar(wat).getByRole("button")).toHaveCount(0);
  await wat.panel.getByRole("button", { name: "Actions for Wat" }).click();
  await wat.panel.getByRole("button", { name: /^Automated Combat/ }).click();
  const refusal = wat.panel.getByRole("dialog");
  await expect(refusal).toContainText("Maud's turn");
  await expect(refusal.getByRole("button", { name: /assisted/i }).first()).toBeVisible();
  await wat.page.keyboard.press("Escape");
  await expect(refusal).toHaveCount(0);
}

export async function step10({ gm, maud, wat }: Cast) {
  await maud.move("Maud", 6, 2);
  await expect(row(gm, "Maud")).toContainText(/Threatened by Bandit 3(?! and)/);
  await maud.move("Maud", 6, 3);
  await wat.move("Wat", 6, 7);
  for (const seat of [gm, maud, wat]) {
    await openTab(seat, "Fight");
    await expect(row(seat, "Maud")).toContainText("Threatened by Bandit 3 and Bandit 4");
    await expect(row(seat, "Bandit 1")).toContainText("Threatened by Wat");
    await expect(row(seat, "Wat")).not.toContainText("Threatened");
  }
  await maud.closePanel();
  await maud.menu("Maud", "Threats");
  await expect(maud.popover.getByRole("list", { name: "Threatened by" }).getByRole("listitem")).toHaveText([
    /Bandit 3/,
    /Bandit 4/,
  ]);
  await expect(maud.popover.getByText("Outnumbered −10")).toBeVisible();
  await maud.clickAway();
}

/** Leaves Wat's phone asleep, and the crossbowman about to shoot. */
export async function step20({ gm, maud, wat }: Cast) {
  await wat.sleep();
  await gm.openPanel();
  await expect(gm.panel.getByRole("button", { name: /Wat.* away/ })).toBeVisible();
  await openTab(maud, "Fight");
  const turn = await turnBar(maud).innerText();
  await gm.command("Crossbowman", "Show");
  await expect(row(maud, "Crossbowman 1")).toBeVisible();
  await expect(turnBar(maud)).toHaveText(turn, { useInnerText: true });
  await passTurnTo(gm, "Crossbowman 1");
}

export async function step26({ gm, maud }: Cast) {
  await gm.closePanel();
  await gm.move("Bandit 6", 7, 2);
  await openTab(maud, "Fight");
  await expect(row(maud, "Bandit 6")).toContainText("Threatened by Maud");
  await gm.menu("Bandit 6", "Group…");
  await gm.popover.getByLabel("Group", { exact: true }).selectOption({ label: "New group…" });
  await gm.popover.getByLabel("New group name").fill("company");
  await gm.popover.getByRole("button", { name: "Move", exact: true }).click();
  await expect(row(maud, "Bandit 6")).toContainText("Company");
  await expect(row(maud, "Bandit 6")).not.toContainText("Maud");

  await passTurnTo(gm, "Bandit 5");
  await gm.command("Bandit 5", "Delete");
  await expect(row(maud, "Bandit 5")).toHaveCount(0);
  await expect(turnBar(maud)).toContainText("Bandit 6's turn");
}

export async function step27({ gm, maud, taps }: Cast) {
  await openTab(gm, "Fight");
  const round = Number(/Round (\d+)/.exec(await turnBar(gm).innerText())![1]);
  await taps(2, async () => {
    await gm.panel.getByRole("button", { name: "End fight" }).click();
    await gm.panel.getByRole("dialog").getByRole("button", { name: "End fight" }).click();
  });
  await openTab(maud, "Fight");
  await expect(maud.panel.getByRole("heading", { name: "No fight" })).toBeVisible();
  for (const overlay of ["Turn", "Group"]) await expect(await maud.overlays(overlay)).toHaveCount(0);
  await expect(gm.panel.getByText(`after ${5 * (round - 1)} seconds`).first()).toBeVisible();
}

export async function step32({ room, maud }: Cast) {
  await openTab(maud, "Fight");
  const clock = await maud.panel.locator(".clock").innerText();
  const party = await Promise.all(PARTY.map(([name]) => room.item(name)));
  const markers = await (await maud.overlays("Markers", "Maud")).allTextContents();
  openScene(room, "Inn");
  room.state.write(party.map((token) => ({ ...token, id: `${token.id}-at-the-inn` })));
  await expect(maud.panel.getByRole("checkbox", { name: /^(Maud|Osric|Tansy|Wat)$/ })).toHaveCount(4);
  await expect(await maud.overlays("Markers", "Maud")).toHaveText(markers);
  await expect(maud.panel.locator(".clock")).toHaveText(clock, { useInnerText: true });
  await openTab(maud, "Log");
  await expect(maud.panel.getByText("The fight is over").first()).toBeVisible();
  await maud.closePanel();
  await maud.menu("Maud", "Sheet");
  await expect(maud.popover.getByRole("heading", { name: "Maud" })).toBeVisible();
  await maud.clickAway();
}
