import { nextTurn } from "../../src/play/encounter/turns";
import { resolveInjury } from "../../src/play/injury/resolve-injury";
import { shockTest } from "../../src/play/trauma/shock/shock-test";
import { derive } from "../../src/rules/being/derive";
import type { Table } from "../support/table";
import { ambush } from "./evening/ambush";
import { step27, step32 } from "./evening/encounter";
import { openTab } from "./evening/evening";
import * as steps from "./evening/trauma";
import { test } from "./support";
import { prepared } from "./support/prepared";

const beingNamed = ({ gm }: Table, name: string) =>
  gm.scope.beingIds.find((id) => gm.being(id).name === name)!;

/** A blow that gets this much impact through whatever is worn. Its Shock Roll is left waiting. */
function strike(table: Table, name: string, place: string, aspect: "edged" | "piercing", through: number) {
  const being = beingNamed(table, name);
  const { code, protection } = derive(table.gm.being(being), 0).locations.find(
    (each) => each.name === place,
  )!;
  table.gm.press(
    resolveInjury.call({ being, location: code, aspect, impact: through + protection[aspect].value }),
  );
}

function fell(table: Table, name: string) {
  table.gm.tap(
    table.gm.press(shockTest.call({ beings: [beingNamed(table, name)], index: 8 }), 11).card,
    "Set State",
  );
}

function finishRound({ gm }: Table) {
  while (gm.scope.encounter!.round < 2) gm.press(nextTurn.call({}));
}

test("B15 B16 shock fells a bandit, and his threat ends", async ({ open, server, taps }) => {
  const table = ambush();
  strike(table, "Bandit 3", "Right Shoulder", "edged", 15);
  const room = open({ seed: await prepared(server, table) });
  const cast = { taps, gm: await room.seat("gm"), maud: await room.seat("maud") };
  await openTab(cast.gm, "Inbox");
  await steps.step13(cast);
});

test("B17 B26 B29 one Re-Test for two GM tabs, then morale and a rally", async ({ open, server, taps }) => {
  const table = ambush();
  fell(table, "Bandit 4");
  finishRound(table);
  const room = open({ seed: await prepared(server, table) });
  const cast = { room, taps, gm: await room.seat("gm") };
  await steps.step24(cast);
  await steps.step25(cast);
});

test("T11 T12 T13 T21 T22 T25 T28 from a bleeding cut to three weeks at the inn", async ({
  open,
  server,
  taps,
}) => {
  test.slow();
  const table = ambush();
  fell(table, "Bandit 4");
  strike(table, "Maud", "Abdomen", "edged", 10);
  strike(table, "Wat", "Right Calf", "piercing", 5);
  finishRound(table);
  const room = open({ seed: await prepared(server, table) });
  const cast = {
    room,
    taps,
    gm: await room.seat("gm"),
    maud: await room.seat("maud"),
    osric: await room.seat("osric"),
    wat: await room.seat("wat", { phone: true }),
    tansy: await room.seat("tansy", { phone: true, theme: "light" }),
  };
  const { step19, lastWounds, step28, step29, step30, step31, step33, step34, step35 } = steps;
  for (const step of [
    step19,
    lastWounds,
    step27,
    step28,
    step29,
    step30,
    step31,
    step32,
    step33,
    step34,
    step35,
  ]) {
    await test.step(step.name, () => step(cast));
  }
});
