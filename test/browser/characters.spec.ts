import { createBeing } from "../../src/play/being/lifecycle";
import { addTrauma } from "../../src/play/trauma/add";
import { advanceClock } from "../../src/play/trauma/clock/commands";
import { newTable } from "../support/table";
import { openTab } from "./evening/evening";
import {
  button,
  closeSheet,
  enter,
  openSheet,
  row,
  step2,
  step3,
  step38,
  topPage,
  back,
  openSheetTab,
} from "./evening/sheet";
import { expect, test } from "./support";
import { prepared } from "./support/prepared";

const PHONE = { phone: true };

function tableOf(...names: string[]) {
  const table = newTable();
  const seats = names.map((name) => table.player(name));
  table.show(undefined);
  return { table, seats };
}

test("B10 evening steps 2 and 3: characters are made on laptops and phones, and edited by two at once", async ({
  open,
  server,
  taps,
}) => {
  test.slow();
  const room = open({ seed: await prepared(server, tableOf("Maud", "Osric", "Wat", "Tansy").table) });
  const evening = {
    room,
    taps,
    gm: await room.seat("gm"),
    maud: await room.seat("maud"),
    osric: await room.seat("osric"),
    wat: await room.seat("wat", PHONE),
    tansy: await room.seat("tansy", PHONE),
  };
  await step2(evening);
  await step3(evening);
});

for (const phone of [false, true]) {
  test(`evening step 38: an unrecognised player asks for Wat on a ${phone ? "phone" : "desktop"}`, async ({
    open,
    server,
    taps,
  }) => {
    const {
      table,
      seats: [wat],
    } = tableOf("Wat", "Tablet");
    const { being } = wat!.press(createBeing.call({ from: "being/wat" })).made;
    wat!.press(addTrauma.call({ being, kind: "injury", name: "Gash", level: 2 }));
    table.gm.press(advanceClock.call({ amount: 7, unit: "day" }));
    const room = open({ seed: await prepared(server, table) });
    await step38({ gm: await room.seat("gm"), taps }, await room.seat("tablet", { phone }), "6 Floralis");
  });
}

test("two people typing in one text keep their words and their cursors", async ({ open, server }) => {
  const {
    table,
    seats: [ann],
  } = tableOf("Ann");
  ann!.press(createBeing.call({ name: "Aldith" }));
  const room = open({ seed: await prepared(server, table) });
  const seats = [await room.seat("gm"), await room.seat("ann", PHONE)] as const;
  const boxes = seats.map(({ panel }) => panel.getByRole("textbox", { name: "Appearance" }));
  const bothRead = (text: string) => Promise.all(boxes.map((box) => expect(box).toHaveValue(text)));
  for (const seat of seats) {
    await openSheet(seat, "Aldith", "Facade");
    await button(seat.panel, "Write: appearance").click();
  }
  await boxes[0]!.pressSequentially("[] ()");
  await bothRead("[] ()");
  await boxes[0]!.press("ArrowLeft");
  for (const key of ["Home", "ArrowRight"]) await boxes[1]!.press(key);
  await Promise.all([
    seats[0].page.keyboard.type("a scar on one cheek", { delay: 30 }),
    seats[1].page.keyboard.type("tall and red-haired", { delay: 30 }),
  ]);
  await bothRead("[tall and red-haired] (a scar on one cheek)");

  await boxes[1]!.fill("x".repeat(50_001));
  await expect(seats[1].panel.getByText("Not saved. Keep it to 50,000 characters.")).toBeVisible();
  await expect(boxes[0]!).toHaveValue("[tall and red-haired] (a scar on one cheek)");
});

test("the GM makes an item and assigns a Being, and its player finds both", async ({ open, server }) => {
  const { table } = tableOf("Ann");
  table.gm.press(createBeing.call({ name: "Reeve" }));
  const room = open({ seed: await prepared(server, table) });
  const [gm, ann] = [await room.seat("gm"), await room.seat("ann", PHONE)];
  await openTab(gm, "Party");
  await button(gm.panel, "Manage Reeve").click();
  await button(gm.panel, "Assign to Ann").click();
  await button(gm.panel, "Home-made items").click();
  await button(gm.panel, "Add an item").click();
  await button(gm.panel, "Blank").click();
  await gm.panel.getByRole("dialog", { name: "New weapon" }).getByLabel("Name").fill("Épée");
  await gm.panel.locator(".dialog-footer .primary").click();
  await row(gm.panel.getByRole("dialog", { name: "Épée" }), "Strike").click();
  await enter(topPage(gm.panel).getByLabel("Sides"), "12");

  await openSheet(ann, "Reeve", "Gear");
  await button(ann.panel, "Add gear").click();
  await ann.panel.getByRole("searchbox", { name: "Search the library" }).fill("epee");
  await button(ann.panel, /^Épée Home-made/).click();
  await back(ann.panel);
  await openSheetTab(ann.panel, "Combat");
  await ann.panel.getByLabel("Right Arm", { exact: true }).selectOption({ label: "Épée" });
  await expect(button(ann.panel, /^Impact: Épée Strike, 1?d12/)).toBeVisible();
  await closeSheet(ann);
});
