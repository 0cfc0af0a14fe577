import { expect, type Seat } from "../support";
import { card, press } from "./combat";
import { passTurnTo } from "./encounter";
import { openTab, type Evening } from "./evening";
import { back, button, closeSheet, openSheet, row, topPage } from "./sheet";

type Cast<Name extends keyof Evening> = Pick<Evening, "taps" | Name>;

const [CS, MS, MF, CF] = [10, 11, 98, 95];

const dock = (seat: Seat) => seat.panel.getByRole("region", { name: "Waiting for you" });
const tray = (seat: Seat) => seat.panel.getByRole("region", { name: "Result" });
const confirm = (seat: Seat) => seat.panel.locator(".dialog-footer .primary").click();
const overview = (seat: Seat, name: string) => seat.panel.getByRole("list", { name: `${name}'s health` });
const fighter = (seat: Seat, name: string) => seat.panel.getByRole("listitem", { name, exact: true });

/** One tap on the filled button of the oldest waiting card, once that card says what it should. */
async function answer(seat: Seat, expected: string | RegExp, ...dice: number[]) {
  await expect(dock(seat)).toContainText(expected);
  await seat.dice(...dice);
  await dock(seat).locator(".filled .button").click();
}

export async function step13({ gm, maud, taps }: Cast<"gm" | "maud">) {
  await openTab(maud, "Fight");
  await expect(fighter(maud, "Maud")).toContainText("Bandit 3");
  await gm.dice(100);
  await taps(2, async () => {
    await press(gm, "Shock Roll");
    await press(gm, "Set State Unconscious");
  });
  await expect(await maud.overlays("Markers", "Bandit 3")).toContainText("Unconscious");
  await expect(fighter(maud, "Maud")).toContainText("Bandit 4");
  await expect(fighter(maud, "Maud")).not.toContainText("Bandit 3");
}

export async function step19({ maud }: Cast<"maud">) {
  await openTab(maud, "Inbox");
  await expect(maud.panel.getByRole("button", { name: /^(Block|Dodge|Counterstrike|Ignore)/ })).toHaveCount(
    0,
  );
  await answer(maud, "Abdomen Slash, S3", CS);
  await expect(card(maud, "Maud: Shock Test")).toContainText(/No Shock.*Critical Success/);
  await expect(await maud.overlays("Markers", "Maud")).toHaveText(["Bleeding"]);
  await openTab(maud, "Fight");
  await expect(fighter(maud, "Maud")).toContainText(/Bleeding, next loss .*00:05/);
}

export async function step24({ gm, room }: Cast<"gm" | "room">) {
  const secondTab = await room.seat("gm");
  await passTurnTo(gm, "Bandit 5");
  for (const seat of [gm, secondTab]) {
    await openTab(seat, "Inbox");
    await expect(seat.panel.getByRole("article", { name: "Bandit 4: Shock Re-Test" })).toHaveCount(1);
  }
  await secondTab.page.close();
}

export async function step25({ gm, taps }: Cast<"gm">) {
  await gm.closePanel();
  await gm.dice(MS, MF, MF);
  await taps(4, async () => {
    await gm.menu(["Bandit 1", "Bandit 2", "Bandit 3"], "Actions…");
    await button(gm.popover, "Morale Test").click();
    await gm.popover.getByLabel("Source").fill("Losses");
    await gm.popover.locator(".dialog-footer .primary").click();
  });
  const results = gm.popover.getByRole("article", { name: "Morale Test: Losses" });
  await expect(results).toHaveText([/Steady/, /Withdrawing/, /Withdrawing/]);

  await gm.clickAway();
  await gm.dice(CS);
  await gm.menu("Crossbowman", "Actions…");
  await button(gm.popover, "Rally Test").click();
  const answers = gm.popover.getByRole("button", { name: /^Answer the Rally/ });
  for (const left of [2, 1]) {
    await expect(answers).toHaveCount(left);
    await taps(1, () => answers.first().click());
  }
  await expect(gm.popover.getByRole("article", { name: "Answer the Rally" })).toHaveText([
    /Steady/,
    /Steady/,
  ]);
  await gm.clickAway();
}

async function addWound(seat: Seat, name: string, level: number, location: string, remind = true) {
  await button(seat.panel, "Add Trauma").click();
  await seat.panel.getByLabel("Type", { exact: true }).selectOption({ label: "Injury" });
  await seat.panel.getByLabel("Location", { exact: true }).selectOption({ label: location });
  await seat.panel.getByLabel("Name", { exact: true }).fill(name);
  await seat.panel.getByLabel("Level (1 to 5)", { exact: true }).fill(String(level));
  await seat.panel.getByLabel("Set the reminders").setChecked(remind);
  await confirm(seat);
  await expect(topPage(seat.panel)).toContainText("Prognosis");
  await back(seat.panel);
}

/** The rest of the fight, for step 27: Wat takes two more wounds. Osric keeps quiet about a bruise. */
export async function lastWounds({ wat, osric }: Pick<Evening, "wat" | "osric">) {
  await openSheet(wat, "Wat", "Health");
  await addWound(wat, "Bruised Hand", 1, "Left Hand");
  await addWound(wat, "Cracked Shoulder", 3, "Right Shoulder");
  await closeSheet(wat);

  await openSheet(osric, "Osric", "Health");
  await addWound(osric, "Bruised Knee", 1, "Left Knee", false);
  // Every stock character knows a little physic, and the story's Osric none.
  await osric.panel.getByRole("tab", { name: "Skills" }).click();
  await button(osric.panel, "Actions for Physician").click();
  await press(osric, "Delete");
  await osric.panel.getByRole("dialog").getByRole("button", { name: "Delete", exact: true }).click();
  await closeSheet(osric);
}

/** From Maud's Health tab, with Tansy's panel closed. `meanwhile` sees the request before it is answered. */
async function stoppage(
  { maud, tansy, taps }: Cast<"maud" | "tansy">,
  roll: number,
  meanwhile = async () => {},
) {
  await tansy.closePanel();
  await taps(4, async () => {
    await press(maud, "Request Blood Stoppage");
    await meanwhile();
    await expect(tansy.badge).toHaveText("1");
    await tansy.openPanel();
    await answer(tansy, "Blood Stoppage Requested", roll);
    await button(tray(maud), "Accept").click();
  });
  await expect(tray(maud)).toContainText("Blood Stoppage Accepted");
}

export async function step28(evening: Cast<"maud" | "tansy" | "osric">) {
  const { maud, osric } = evening;
  await openTab(osric, "Log");
  await openSheet(maud, "Maud", "Health");
  await stoppage(evening, MF, async () => {
    await expect(card(osric, "Blood Stoppage Requested")).toContainText(
      /Osric cannot answer.*Physician skill/,
    );
  });
  await expect(tray(maud)).toContainText("Still bleeding; +10 to the next attempt");
}

export async function step29(evening: Cast<"gm" | "maud" | "tansy">) {
  const { gm, maud, tansy, taps } = evening;
  await gm.openPanel();
  await taps(1, () => press(gm, "Next due"));
  await expect(row(maud.panel, "Abdomen Slash")).toContainText("Blood-Loss Advance: due now");
  await stoppage(evening, MS, () => expect(tray(maud)).toContainText(/Earlier attempt\s*\+10/));
  await expect(card(tansy, "Blood Stoppage Result")).toContainText("stops after one more loss");

  await maud.dice(MS);
  await press(maud, "Blood-Loss Advance Test");
  await expect(row(maud.panel, "Anemia")).toContainText("5 FL, weakness");
  await expect(row(maud.panel, "Abdomen Slash")).not.toContainText(/Bleeding|Blood-Loss/);
  await expect(await gm.overlays("Markers", "Maud")).toHaveText(["Stunned"]);
}

export async function step30({ maud, wat, tansy, taps }: Cast<"maud" | "wat" | "tansy">) {
  await tansy.closePanel();
  await openSheet(wat, "Wat", "Health");
  const accepts = tray(wat).getByRole("button", { name: /^Accept Treatment/ });
  await taps(8, async () => {
    await press(wat, "Request Treatment for All");
    await expect(tansy.badge).toHaveText("3");
    await tansy.openPanel();
    await answer(tansy, "Right Calf Stab", MS);
    await answer(tansy, "Bruised Hand", MS);
    await answer(tansy, "Cracked Shoulder", MF);
    for (const left of [3, 2, 1]) {
      await expect(accepts).toHaveCount(left);
      await accepts.first().click();
    }
  });
  await expect(card(tansy, "Treatment Result")).toContainText(/may become infected.*permanent impairment/);
  await expect(row(wat.panel, "Right Calf Stab")).toContainText("S2, H5");
  await row(wat.panel, "Cracked Shoulder").click();
  await expect(topPage(wat.panel)).toContainText("S3, H4, infectable");
  await expect(topPage(wat.panel).getByRole("checkbox", { name: "May impair permanently" })).toBeChecked();
  await back(wat.panel);
  await closeSheet(wat);

  await press(maud, "Request Treatment for All");
  await answer(tansy, "Abdomen Slash", MF);
  await press(maud, "Accept Treatment");
  await expect(row(maud.panel, "Abdomen Slash")).toContainText("S3, H4, infectable");
  await closeSheet(maud);
}

export async function step31({ gm, taps }: Cast<"gm">) {
  await openTab(gm, "Log");
  await taps(1, () => openTab(gm, "Party"));
  await expect(overview(gm, "Maud")).toContainText(
    /Morbid.*Stunned.*Fatigue 5.*S3 Abdomen Slash.*Healing Check.*in 5 days/,
  );
  await expect(overview(gm, "Wat").getByText(/^Healing Check/)).toHaveCount(3);
  await expect(overview(gm, "Osric")).toContainText(/Bruised Knee.*Untreated.*No reminder/);
}

export async function step33({ gm, maud, wat, taps }: Cast<"gm" | "maud" | "wat">) {
  await openTab(gm, "Inbox");
  await taps(3, async () => {
    await press(gm, "Clock");
    await press(gm, "Advance");
    await gm.panel.getByLabel("Amount", { exact: true }).fill("21");
    await expect(topPage(gm.panel)).toContainText(
      /22 Floralis.*Untreated wounds: Osric\..*Falling due: 4\..*Abdomen Slash/,
    );
    await confirm(gm);
  });
  for (const [seat, name, count] of [
    [maud, "Maud", 1],
    [wat, "Wat", 3],
  ] as const) {
    await openTab(seat, "Inbox");
    await expect(seat.panel.getByRole("article", { name: "Healing Check" })).toHaveText(
      Array(count).fill(new RegExp(name)),
    );
  }
  await expect(gm.panel.getByRole("article", { name: /Healing Check|Re-Test|Blood-Loss/ })).toHaveCount(0);
}

/** Leaves the test of 21 Floralis unrolled. */
export async function step34({ wat, taps }: Cast<"wat">) {
  const thumb = await dock(wat).locator(".filled .button").boundingBox();
  const tests = [
    [/Right Calf Stab.*6 Floralis/, MS, "mends to M1"],
    [/Bruised Hand.*6 Floralis/, MS, "has closed"],
    [/Cracked Shoulder.*6 Floralis/, MF, "is no better"],
    [/Right Calf Stab.*11 Floralis/, MS, "has closed"],
    [/Cracked Shoulder.*11 Floralis/, MS, "mends to S2"],
    [/Cracked Shoulder.*16 Floralis/, MF, "is no better"],
  ] as const;
  for (const [due, roll, result] of tests) {
    await taps(1, () => answer(wat, due, roll));
    await expect(card(wat, "Wat: Healing Test")).toContainText(result);
    await expect(card(wat, "Wat: Healing Test").getByText(result)).toBeInViewport();
    expect(await dock(wat).locator(".filled .button").boundingBox()).toEqual(thumb);
  }
  await expect(wat.panel.getByRole("article", { name: "Healing Check" })).toHaveText([
    /Cracked Shoulder.*21 Floralis/,
  ]);
}

export async function step35({ maud }: Cast<"maud">) {
  await answer(maud, /Healing Check.*6 Floralis/, MF);
  await answer(maud, /Healing Check.*11 Floralis/, CF);
  await expect(card(maud, "Healing Test")).toContainText(/is infected.*11 Floralis/);
  await answer(maud, /Course Check.*16 Floralis/, MF);
  await answer(maud, /Healing Check.*16 Floralis.*halted/);
  await answer(maud, /Course Check.*21 Floralis/, CS);
  await answer(maud, /Healing Check.*21 Floralis.*Target/, MS);
  await expect(card(maud, "Healing Test")).toContainText("mends to S2");

  await openSheet(maud, "Maud", "Health");
  await row(maud.panel, "Abdomen Slash").click();
  const page = topPage(maud.panel);
  await expect(page.getByRole("img", { name: "Level over time: S3, S2 after 20 days" })).toBeVisible();
  await page.getByText("History", { exact: true }).click();
  await expect(page.getByRole("article", { name: "Healing Test" })).toHaveText([
    /98 against/,
    /95 against/,
    /halted/,
    /11 against/,
  ]);
  await back(maud.panel);
  await closeSheet(maud);
}
