import { cell, seatsFor, tokenItem, type RoomSeed } from "../../src/practice/room/seed";
import { expect, test, type Seat } from "./support";

const TALLY = ["/practice/tally/manifest.json"];

const seed = (): RoomSeed => ({
  seats: seatsFor(["GM", "Ann"]),
  scenes: [
    {
      name: "Road",
      items: [
        tokenItem({ name: "Guard", url: "/tokens/spear.svg" }, { position: cell(0, 0) }),
        tokenItem({ name: "Wolf", url: "/tokens/beast.svg" }, { position: cell(3, 1) }),
      ],
    },
    { name: "Inn", items: [] },
  ],
});

const tally = (seat: Seat) => seat.page.frameLocator('iframe[title="Tally action"]');

async function centreOf(seat: Seat, name: string) {
  const box = (await (await seat.token(name)).boundingBox())!;
  return { x: box.x + box.width / 2, y: box.y + box.height / 2, width: box.width };
}

test("a second extension runs in cross-site frames, and its work reaches every seat", async ({ open }) => {
  const room = open({ seed: seed(), manifests: TALLY });
  const gm = await room.seat("gm");
  const ann = await room.seat("ann", { phone: true });

  await (await gm.token("Wolf")).click({ button: "right" });
  await gm.page.getByRole("menuitem", { name: "Start a tally" }).click();
  await expect(await ann.overlays("Tally", "Wolf")).toHaveText("1");
  await ann.menu("Wolf", "Add one");
  await expect(await gm.overlays("Tally", "Wolf")).toHaveText("2");
  await expect(gm.badge).toHaveText("1");

  await ann.openPanel();
  await expect(tally(ann).getByRole("listitem")).toHaveText(["Wolf: 2"]);
  await expect(tally(ann).getByText("With GM")).toHaveText("With GM");
  await tally(ann).getByRole("button").tap();
  await expect(gm.notices).toHaveText(["Ann waves"]);
  await expect(ann.notices).toHaveCount(0);

  const hosts = ann.page.frames().map((frame) => new URL(frame.url()).hostname);
  expect(hosts).toEqual(["localhost", "127.0.0.1", "127.0.0.1"]);
  const stored = ann.page.frames()[1]!.evaluate(() => (localStorage.setItem("k", "v"), localStorage.length));
  expect(await stored).toBe(1);
  const ownTab = await ann.page.context().newPage();
  await ownTab.goto(new URL("/healthz", ann.page.frames()[1]!.url()).href);
  expect(await ownTab.evaluate(() => localStorage.length), "storage is partitioned").toBe(0);

  await gm.set("Theme", "Light");
  await gm.openPanel();
  await expect(tally(gm).locator("body")).toHaveCSS("color", "rgba(0, 0, 0, 0.87)");
  await gm.set("Open scene", "Inn");
  await expect(gm.badge).toHaveCount(0);
  await gm.set("Open scene", "None");
  await expect(ann.page.getByText("No scene is open")).toBeAttached();
});

test("tokens are dragged, boxed, duplicated, hidden and deleted with a mouse", async ({ open }) => {
  const room = open({ seed: seed(), manifests: TALLY });
  const gm = await room.seat("gm");
  const ann = await room.seat("ann");
  const { mouse, keyboard } = gm.page;

  const { x, y, width } = await centreOf(gm, "Guard");
  await mouse.move(x, y);
  await mouse.down();
  await mouse.move(x + width * 1.1, y + width * 1.9, { steps: 3 });
  expect((await room.item("Guard")).position, "nothing is written before the drop").toEqual(cell(0, 0));
  await mouse.up();
  await expect.poll(async () => (await room.item("Guard")).position).toEqual(cell(1, 2));

  await keyboard.down("Shift");
  await mouse.move(300, 100);
  await mouse.down();
  await mouse.move(1270, 700, { steps: 2 });
  await mouse.up();
  await keyboard.up("Shift");
  await expect(gm.page.locator(".token[aria-pressed=true]")).toHaveCount(2);

  await gm.menu("Wolf", "Start a tally");
  await expect(gm.badge).toHaveText("1");
  await gm.command("Wolf", "Duplicate");
  await expect(await ann.overlays("Tally")).toHaveText(["1", "1"]);
  await gm.command("Wolf 2", "Hide");
  await expect(ann.page.locator(".token")).toHaveCount(2);
  await expect(ann.badge, "a player's extensions are sent hidden items").toHaveText("2");
  await gm.command("Wolf 2", "Delete");
  await expect(ann.badge).toHaveText("1");
  await gm.move("Wolf", 5, 5);
  await expect.poll(async () => (await room.item("Wolf")).position).toEqual(cell(5, 5));
});

test("a phone selects several tokens, and reaches the menu by its button or a long press", async ({
  open,
}) => {
  const ann = await open({ seed: seed(), manifests: TALLY }).seat("ann", { phone: true });
  await ann.page.getByRole("button", { name: "Select several" }).tap();
  await (await ann.token("Guard")).tap();
  await (await ann.token("Wolf")).tap();
  await ann.page.getByRole("button", { name: "Menu" }).tap();
  await expect(ann.page.getByRole("button", { name: "Delete" }), "not a player's to press").toHaveCount(0);
  await ann.page.getByRole("menuitem", { name: "Start a tally" }).tap();
  await expect(ann.badge).toHaveText("2");

  const touch = await ann.page.context().newCDPSession(ann.page);
  const { x, y } = await centreOf(ann, "Wolf");
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  await expect(ann.menuEntries).toHaveText(["Add one"]);
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect(ann.menuEntries).toBeInViewport({ ratio: 1 });
});

test("another seat opens from the list, and a guest gets a new id", async ({ open }) => {
  const gm = await open({ seed: seed(), manifests: TALLY }).seat("gm");
  await gm.page.getByRole("button", { name: "Seats" }).click();
  await gm.page.getByRole("button", { name: "Add a guest" }).click();
  const opened = gm.page.context().waitForEvent("page");
  await gm.page.getByRole("link", { name: "Open Guest 1's seat" }).click();
  await expect(await opened).toHaveTitle("Guest 1 · Practice table");
  await expect(gm.page.getByRole("listitem").filter({ hasText: "Guest 1" })).toContainText("At the table");
});

test("a seat that was cut off or asleep catches up", async ({ open }) => {
  const room = open({ seed: seed(), manifests: TALLY });
  const gm = await room.seat("gm");
  const ann = await room.seat("ann");
  await gm.openPanel();
  await expect(tally(gm).getByText("With Ann")).toBeVisible();

  ann.goOffline();
  await expect(tally(gm).getByText("With nobody")).toBeVisible();
  await gm.command("Wolf", "Duplicate");
  await room.item("Wolf 2");
  await expect(ann.page.locator(".token")).toHaveCount(2);
  ann.goOnline();
  await expect(ann.page.locator(".token")).toHaveCount(3);
  await expect(tally(gm).getByText("With Ann")).toBeVisible();

  await ann.sleep();
  await expect(tally(gm).getByText("With nobody")).toBeVisible();
  await gm.command("Guard", "Delete");
  await ann.wake();
  await expect(ann.page.locator(".token")).toHaveCount(2);
  await expect(tally(gm).getByText("With Ann")).toBeVisible();
});

test("the tap counter sees the token menu, the action button and clicks in frames", async ({
  open,
  taps,
  witness,
}) => {
  const gm = await open({ seed: seed(), manifests: TALLY }).seat("gm");
  const steps = taps(3, async () => {
    await gm.command("Wolf", "Mirror");
    await gm.menu("Wolf", "Start a tally");
    await gm.openPanel();
    await tally(gm).getByRole("button").click();
  });
  await expect(steps).rejects.toThrow("Wolf → Start a tally → Tally → Wave to the others");
  expect(witness.taps).toHaveLength(4);
});

test("a bad link or manifest names its cause", async ({ open, server }) => {
  const gm = await open({ seed: seed(), manifests: [...TALLY, "/missing.json"] }).seat("gm");
  await expect(gm.notices).toContainText(["Could not install /missing.json"]);
  await gm.page.goto(`${server.url}/practice/#room=${"x".repeat(32)}`);
  await expect(gm.page.getByRole("alert")).toContainText("no such practice room");
});

test("the skirmish opens over plain HTTP, as on a home network", async ({ browser, server }) => {
  const page = await browser.newPage();
  await page.goto(`http://table.test:${server.port}/practice/`);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  const panel = page.frameLocator('iframe[title="Gambeson action"]');
  await expect(panel.getByText("Maud's turn")).toBeVisible({ timeout: 60_000 });
  await page.close();
});
