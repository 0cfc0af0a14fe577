import type { Plan } from "./command";
import type { Scope } from "./scope";

/**
 * For changes that are each safe alone but not side by side, like two bags put inside each other. Such presses
 * take numbered buttons in turn, so that of two made at once only one stands.
 */
export function inTurn(scope: Scope, series: string): Pick<Plan, "buttons" | "parent"> {
  let parent: string | null = null;
  for (let turn = 0; ; turn++) {
    const button = `${series}:${turn}`;
    const taken = scope.pressed(button);
    if (!taken) return { buttons: [button], parent };
    parent = taken.press;
  }
}
