import type { FrameLocator } from "@playwright/test";
import { expect, type Seat } from "../support";
import { passTurnTo } from "./encounter";
import { openTab, type Evening } from "./evening";
import { closeSheet, enter, openSheet, openSheetTab } from "./sheet";

type Cast<Name extends keyof Evening> = Pick<Evening, "taps" | "gm" | Name>;

/** The newest card whose names and title match. */
export const card = (seat: Seat, name: string | RegExp) => seat.panel.getByRole("article", { name }).last();

/** Presses the newest button whose name starts so, which leaves out the options control beside it. */
export const press = ({ panel }: { panel: FrameLocator }, name: string) =>
  panel
    .getByRole("button", { name: new RegExp(`^${name}`) })
    .last()
    .click();

const confirm = (frame: FrameLocator) => frame.locator(".dialog-footer .primary").click();

const markers = (seat: Seat, token: string) => seat.overlays("Markers", token);

/** From the target's token: three taps, and one more to change the aim. */
async function attack(seat: Seat, target: string, roll: number, aim?: string) {
  await seat.dice(roll);
  await seat.menu(target, "Attack");
  if (aim) await seat.popover.getByRole("combobox", { name: "Aim" }).selectOption(aim);
  await confirm(seat.popover);
  await expect(seat.popover.getByRole("article", { name: /Attack$/ })).toBeVisible();
  await seat.clickAway();
}

async function rollByHand(frame: FrameLocator, die: string, face: string) {
  const asking = frame.getByRole("dialog", { name: die });
  await asking.getByLabel("Number rolled").fill(face);
  await asking.getByRole("button", { name: "Enter" }).click();
}

export async function step4({ gm, osric, taps }: Cast<"osric">) {
  const { panel } = osric;
  await openSheet(osric, "Osric", "Combat");
  await panel.getByLabel("Left Arm", { exact: true }).selectOption({ index: 0 });
  await expect(panel.getByRole("listitem").filter({ hasText: "Longbow 75 Ranged" })).toContainText(
    "must be held in 2 hands",
  );
  await panel.getByLabel("Left Arm", { exact: true }).selectOption({ label: "Longbow 75" });
  await expect(panel.getByText("must be held in 2 hands")).toHaveCount(0);
  await osric.dice(42);
  await taps(2, async () => {
    await press(osric, "Attack: Longbow 75 Ranged");
    await confirm(panel);
  });
  await openTab(gm, "Log");
  const shot = card(gm, "Osric: Longbow 75 Ranged Attack");
  await shot.getByText("42 against 70").click();
  await expect(shot.getByText("ML", { exact: true })).toBeVisible();
  await closeSheet(osric);
}

/** The story's Maud hits harder than the stock one, and wears nothing over her belly. */
export async function readyMaud(maud: Seat) {
  await openSheet(maud, "Maud", "Profile");
  await enter(maud.panel.getByLabel("Strength score"), "18");
  await openSheetTab(maud.panel, "Gear");
  for (const piece of ["Kûrbúl Cuirass", "Quilted Sleeved Tunic"]) {
    const worn = maud.panel.getByRole("button", { name: `Worn: ${piece}` });
    await worn.click();
    await expect(worn).toHaveAttribute("aria-pressed", "false");
  }
  await closeSheet(maud);
  await maud.closePanel();
}

export async function step11({ gm, maud, wat, taps }: Cast<"maud" | "wat">) {
  await readyMaud(maud);
  await taps(3, () => attack(maud, "Bandit 3", 11));
  for (const player of [maud, wat]) {
    await openTab(player, "Log");
    await expect(card(player, "Maud → Bandit 3")).toContainText("Waiting for Bandit 3");
    await expect(player.panel.getByRole("button", { name: /^(Block|Dodge|Ignore)/ })).toHaveCount(0);
  }
  await openTab(gm, "Inbox");
  await expect(
    card(gm, "Maud → Bandit 3").getByRole("button", { name: /^(Dodge|Counterstrike|Block|Ignore)/ }),
  ).toHaveCount(4);
}

export async function step12({ gm, wat, taps }: Cast<"wat">) {
  await gm.dice(98, 10, 2, 1, 1);
  await taps(2, async () => {
    await press(gm, "Block Shortsword Cut, 50");
    await expect(gm.panel.getByRole("checkbox", { name: "Set reminders" })).toBeChecked();
    await press(gm, "Calculate Bandit 3 Injury");
  });
  await expect(card(wat, "Attack Result")).toContainText(
    /Maud strikes!.*11 against \d+.*98 against 50.*Victory Stars.*Impact 17/,
  );
  await expect(card(wat, "Bandit 3: Arms")).toContainText(
    /Right Shoulder Gash, G4.*15 \(17 against armour 2\).*Healing Check/,
  );
  await expect(await markers(wat, "Bandit 3")).toContainText(["Bleeding"]);
  await expect(await markers(wat, "Bandit 4")).toHaveCount(0);
}

export async function step14({ gm, maud, tansy, taps }: Cast<"maud" | "tansy">) {
  await openSheet(tansy, "Tansy", "Gear");
  const knife = tansy.panel.getByRole("button", { name: "Carried: Knife" });
  await knife.click();
  await openTab(gm, "Log");
  await taps(2, async () => {
    await press(gm, "Undo exchange");
    await confirm(gm.panel);
  });
  await expect(await markers(maud, "Bandit 3")).toHaveCount(0);
  await openTab(maud, "Log");
  for (const undone of ["Melee Attack", "Attack Result", "Bandit 3: Arms", "Shock Test"]) {
    await expect(card(maud, undone)).toContainText("Undone");
  }
  await expect(knife).toHaveAttribute("aria-pressed", "false");
  await closeSheet(tansy);
  await gm.closePanel();
  await gm.menu("Bandit 3", "Sheet");
  await openSheetTab(gm.popover, "Combat");
  await expect(gm.popover.getByRole("button", { name: "Attack: Shortsword Cut, 50" })).toBeVisible();

  await maud.closePanel();
  await attack(maud, "Bandit 4", 11);
  await openTab(gm, "Inbox");
  await gm.dice(98, 8, 1, 1, 11);
  await taps(1, () => press(gm, "Resolve with defaults"));
  await expect(await markers(maud, "Bandit 4")).toContainText(["Incapacitated"]);
  await maud.openPanel();
  await taps(1, () => press(maud, "End turn"));
  await expect(gm.panel.locator(".turn-bar")).toContainText("Osric's turn");
}

/** Leaves Osric's second arrow in Bandit 5, its wound not yet resolved. */
export async function step15({ gm, osric, taps }: Cast<"osric">) {
  await osric.openPanel();
  await press(osric, "Settings");
  await osric.panel.getByLabel("Physical dice").check();
  await press(osric, "Back");
  await osric.closePanel();
  const aim = async () => {
    await osric.menu("Bandit 5", "Attack");
    await confirm(osric.popover);
  };

  await aim();
  await rollByHand(osric.popover, "Attack: roll a d100", "101");
  await expect(osric.popover.getByRole("alert")).toContainText("1 to 100");
  await taps(1, () => rollByHand(osric.popover, "Attack: roll a d100", "00"));
  await openTab(gm, "Inbox");
  await press(gm, "Ignore");
  await openTab(gm, "Log");
  await expect(card(gm, "Attack Result")).toContainText("100 against 70");

  await osric.clickAway();
  await taps(4, async () => {
    await aim();
    await rollByHand(osric.popover, "Attack: roll a d100", "57");
  });
  await gm.dice(98);
  await press(gm, "Dodge");
  await openTab(osric, "Inbox");
  await press(osric, "Roll Impact");
  await taps(1, () => rollByHand(osric.panel, "Impact: roll a d12", "7"));
  await expect(card(gm, "Missile Attack")).toContainText("entered by hand");
  await expect(card(gm, /Arrow\)$/)).toContainText(/11 piercing.*entered by hand/);
}

export async function step16({ gm, osric, taps }: Cast<"osric">) {
  await taps(3, async () => {
    await card(gm, "Attack Result").getByRole("button", { name: "Card menu" }).click();
    await press(gm, "Correct");
    await gm.panel.getByLabel("Osric: Situational Modifier", { exact: true }).fill("-20");
    await confirm(gm.panel);
  });
  await openTab(osric, "Log");
  await expect(card(osric, "Attack Result")).toContainText(/Attack misses.*57 against 50/);
  await expect(card(osric, /Arrow\)$/)).toContainText("Superseded");
  await expect(gm.panel.getByRole("button", { name: /^Calculate Bandit 5/ })).toHaveCount(0);
}

export async function step17({ gm, wat, taps }: Cast<"wat">) {
  await wat.closePanel();
  await passTurnTo(gm, "Bandit 1");
  await gm.closePanel();
  await gm.move("Bandit 1", 7, 7);
  await attack(gm, "Wat", 11);
  await expect(wat.notices.filter({ hasText: "Bandit 1" })).toBeVisible();
  await expect(wat.badge).toHaveText("1");

  await wat.dice(10);
  const dodge = wat.panel.getByRole("button", { name: /^Dodge/ });
  let thumb = { x: 0, y: 0 };
  await taps(2, async () => {
    await wat.openPanel();
    for (const defence of ["Dodge", "Counterstrike", "Block", "Ignore"]) {
      await expect(
        wat.panel.getByRole("button", { name: new RegExp(`^${defence}.*\\d+% to avoid`) }),
      ).toBeInViewport({ ratio: 1 });
    }
    await expect(wat.panel.getByRole("button", { name: "Options for Block" })).toBeInViewport();
    const { x, y, width, height } = (await dodge.boundingBox())!;
    thumb = { x: x + width / 2, y: y + height / 2 };
    await dodge.tap();
  });
  await wat.page.touchscreen.tap(thumb.x, thumb.y);
  await openTab(gm, "Log");
  await expect(gm.panel.getByRole("article", { name: "Bandit 1 → Wat: Attack Result" })).toHaveText([
    /Attack misses.*10 against/,
  ]);
  await expect(wat.panel.getByRole("dialog")).toHaveCount(0);
}

/** Leaves Maud's Shock Roll waiting. */
export async function step18({ gm, wat, taps }: Cast<"wat">) {
  await passTurnTo(gm, "Bandit 2");
  await gm.closePanel();
  await gm.move("Bandit 2", 7, 2);
  await attack(gm, "Maud", 11, "torsopart");
  await gm.dice(11, 10, 1);
  await taps(2, async () => {
    await gm.openPanel();
    await press(gm, "Counterstrike");
  });
  await openTab(wat, "Log");
  await expect(card(wat, "Bandit 2 → Maud: Attack Result")).toContainText(/Bandit 2 strikes!.*pressed by GM/);
  await expect(card(wat, "Maud → Bandit 2: Counterstrike Result")).toContainText("Maud strikes!");
  await gm.dice(1, 57, 2, 4, 40);
  await taps(1, () => press(gm, "Calculate Maud Injury"));
  await expect(card(wat, "Maud: Torso")).toContainText(/Abdomen Slash, S3.*Bleeder/);
  await taps(1, () => press(gm, "Calculate Bandit 2 Injury"));
  await expect(card(wat, "Bandit 2: Arms")).toContainText("Left Upper Arm Slash, S2");
}

/** The end of step 20, on the crossbowman's turn. */
export async function shootWat({ gm }: Pick<Evening, "gm">) {
  await gm.closePanel();
  await attack(gm, "Wat", 11, "rlegpart");
}

export async function step22({ gm, maud, wat }: Cast<"maud" | "wat">) {
  await openTab(gm, "Log");
  await openTab(wat, "Inbox");
  await expect(card(wat, "Missile Attack")).toBeVisible();
  // With the line cut for a moment, neither press has heard of the other.
  wat.goOffline();
  await wat.dice(98, 12);
  await gm.dice(97, 1);
  await Promise.all([press(wat, "Dodge"), press(gm, "Block")]);
  await openTab(maud, "Log");
  await expect(card(maud, "Crossbowman 1 → Wat: Attack Result")).toContainText("97 against");
  wat.goOnline();

  await expect(wat.notices.filter({ hasText: "GM pressed first" })).toBeVisible();
  await expect(wat.panel.getByRole("button", { name: /^Calculate Wat Injury/ })).toHaveText([/5 piercing/]);
  await wat.dice(1, 1, 60);
  await press(wat, "Calculate Wat Injury");
  for (const seat of [gm, maud, wat]) {
    await openTab(seat, "Log");
    const results = seat.panel.getByRole("article", { name: "Crossbowman 1 → Wat: Attack Result" });
    await expect(results.filter({ hasNotText: "Overruled" })).toHaveText([/97 against/]);
    await expect(seat.panel.getByRole("article", { name: "Wat: Legs" })).toHaveText([/Right Calf Stab, S2/]);
  }
}

export async function step23({ gm, maud, taps }: Cast<"maud">) {
  await passTurnTo(gm, "Maud");
  await maud.closePanel();
  await attack(maud, "Bandit 3", 10);
  await openTab(gm, "Log");
  await gm.dice(98, 1);
  await press(gm, "Dodge");
  await openTab(maud, "Log");
  await expect(card(maud, "Maud → Bandit 3: Attack Result")).toContainText("Maud earns 1 Tactical Advantage");
  await maud.dice(98);
  await taps(2, async () => {
    await press(maud, "Action follow-up");
    await confirm(maud.panel);
  });
  await expect(card(gm, "Melee Attack")).toContainText("Maud follows up");
  await press(gm, "Ignore");
  await gm.dice(2, 4, 40);
  await press(gm, "Calculate Bandit 3 Injury");
  await expect(card(maud, "Bandit 3: Arms")).toContainText("Left Upper Arm Slash, S2");
}
