import { createBeing } from "../../src/play/being/lifecycle";
import { newTable } from "../support/table";
import * as steps from "./evening/encounter";
import { test } from "./support";
import { prepared } from "./support/prepared";

test("B11 K1 K6 K8 K10 K12 K19 an evening's tokens, from the first Bind to the inn", async ({
  open,
  server,
  taps,
}) => {
  test.slow();
  const table = newTable();
  for (const name of ["Maud", "Osric", "Wat", "Tansy"]) {
    table.player(name).press(createBeing.call({ from: `being/${name.toLowerCase()}` }));
  }
  const room = open({ seed: await prepared(server, table) });
  const cast = {
    room,
    taps,
    gm: await room.seat("gm"),
    maud: await room.seat("maud"),
    wat: await room.seat("wat", { phone: true }),
  };
  for (const step of [
    steps.step5,
    steps.step6,
    steps.step7,
    steps.step8,
    steps.step9,
    steps.step10,
    steps.step20,
    steps.step26,
    steps.step27,
    steps.step32,
  ]) {
    await test.step(step.name, () => step(cast));
  }
});
