import { createBeing } from "../../src/play/being/lifecycle";
import { bind } from "../../src/play/encounter/binding";
import { startFight } from "../../src/play/encounter/joining";
import { tracker, turn } from "../../src/play/encounter/tracker";
import { nextTurn } from "../../src/play/encounter/turns";
import { newTable, type Seat } from "../support/table";

/**
 * Ann's Maud (initiative 62, reach 5), two bandits beside her (45, reach 4) and Bob's Wat (42, reach 7) one empty cell
 * from the second. A crossbowman (40) hides next to Maud. Each token's id is its name here.
 */
export function road({ start = true } = {}) {
  const table = newTable();
  const { gm } = table;
  const [ann, bob] = [table.player("Ann"), table.player("Bob")];
  const character = (seat: Seat, id: string, x: number) => {
    const { being } = seat.press(createBeing.call({ from: `being/${id}` })).made;
    seat.press(bind.call({ tokens: [table.place({ id, x })], being }));
    return being;
  };
  const [maud, wat] = [character(ann, "maud", 0), character(bob, "wat", 3)];
  gm.press(bind.call({ tokens: [table.place({ id: "b1", x: -1 })], from: "being/bandit", numbered: true }));
  table.place({ ...table.token("b1"), id: "b2", x: 1 });
  gm.press(
    bind.call({ tokens: [table.place({ id: "bow", y: 1, hidden: true })], from: "being/crossbowman" }),
  );
  const tokens = ["bow", "wat", "b2", "b1", "maud"];
  if (start) gm.press(startFight.call({ tokens }));
  return { table, gm, ann, bob, maud, wat, tokens };
}

export const names = (seat: Seat) => tracker(seat.scope).rows.map(({ name }) => name);

export const row = (seat: Seat, token: string) => tracker(seat.scope).rows.find(({ id }) => id === token)!;

export const whose = (seat: Seat) => turn(seat.scope)?.label;

export function endTurns(seat: Seat, count: number) {
  for (let ended = 0; ended < count; ended++) seat.press(nextTurn.call({}));
}
