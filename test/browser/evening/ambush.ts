import { bind } from "../../../src/play/encounter/binding";
import { startFight } from "../../../src/play/encounter/joining";
import { fighter } from "../../combat/field";
import { newTable } from "../../support/table";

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
export function ambush() {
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
