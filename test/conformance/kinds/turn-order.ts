import { inTurnOrder, turnAfter } from "../../../src/rules/encounter/turn-order";

type Input = {
  combatants: { id: string; initiative: number; out: boolean }[];
  round: number;
  current: string | null;
};

export const run = ({ combatants, round, current }: Input) => {
  const order = inTurnOrder(combatants.map((combatant, joined) => ({ ...combatant, joined })));
  return { order: order.map(({ id }) => id), ...turnAfter(order, round, current) };
};
