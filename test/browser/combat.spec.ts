import { createBeing } from "../../src/play/being/lifecycle";
import { bind } from "../../src/play/encounter/binding";
import { startFight } from "../../src/play/encounter/joining";
import { fighter } from "../combat/field";
import { newTable } from "../support/table";
import * as steps from "./evening/combat";
import { passTurnTo } from "./evening/encounter";
import { expect, test } from "./support";
import { prepared } from "./support/prepared";

const PARTY = { Maud: [6, 3], Osric: [1, 5], Wat: [6, 7], Tansy: [2, 2] };
const BANDITS = [
  [8, 7],
  [8, 1],
  [7, 3],
  [7, 4],
  [9, 3],
  [9, 6],
];

/** The evening's fight as it stands when Maud has closed on two bandits. */
function ambush() {
  const table = newTable();
  const { gm } = table;
  for (const [name, [x, y]] of Object.entries(PARTY)) {
    table.change(fighter(table.player(name), name.toLowerCase(), x!, y).token, { name });
  }
  const bandits = BANDITS.map(([x, y], index) => table.place({ name: `Bandit ${index + 1}`, x, y }));
  gm.press(bind.call({ tokens: bandits, from: "being/bandit", numbered: true }));
  gm.press(
    bind.call({
      tokens: [table.place({ name: "Crossbowman", x: 11, y: 8 })],
      from: "being/crossbowman",
      numbered: true,
    }),
  );
  gm.press(startFight.call({ tokens: table.scene.value!.tokens.map(({ id }) => id) }));
  return table;
}

test("C4 C5 a bow needs both hands, and shoots with no token", async ({ open, server, taps }) => {
  const table = newTable();
  table.player("Osric").press(createBeing.call({ from: "being/osric" }));
  const room = open({ seed: await prepared(server, table) });
  await steps.step4({ taps, gm: await room.seat("gm"), osric: await room.seat("osric", { phone: true }) });
});

test("C9 C16 C19 K21 from an attack to a wound, and its undoing", async ({ open, server, taps }) => {
  test.slow();
  const room = open({ seed: await prepared(server, ambush()) });
  const [gm, maud, tansy] = [
    await room.seat("gm"),
    await room.seat("maud"),
    await room.seat("tansy", { phone: true }),
  ];
  // One phone stands in for both.
  const cast = { taps, gm, maud, tansy, wat: tansy };
  await steps.step11(cast);
  await steps.step12(cast);
  await gm.dice(100);
  await steps.press(gm, "Shock Roll");
  await steps.press(gm, "Set State");
  await expect(await maud.overlays("Markers", "Bandit 3")).toContainText(["Unconscious"]);
  await steps.step14(cast);
});

test("L3 K17 a shot with physical dice, and the GM's correction", async ({ open, server, taps }) => {
  test.slow();
  const room = open({ seed: await prepared(server, ambush()) });
  const cast = { taps, gm: await room.seat("gm"), osric: await room.seat("osric") };
  await passTurnTo(cast.gm, "Osric");
  await steps.step15(cast);
  await steps.step16(cast);
});

test("C22 K22 K24 K25 a dodge from a phone, a counterstrike by the GM, two answers at once, and a follow-up", async ({
  open,
  server,
  taps,
}) => {
  test.slow();
  const room = open({ seed: await prepared(server, ambush()) });
  const cast = {
    taps,
    gm: await room.seat("gm"),
    maud: await room.seat("maud"),
    wat: await room.seat("wat", { phone: true }),
  };
  await steps.readyMaud(cast.maud);
  await steps.step17(cast);
  await steps.step18(cast);
  await passTurnTo(cast.gm, "Crossbowman 1");
  await steps.shootWat(cast);
  await steps.step22(cast);
  await steps.step23(cast);
});
