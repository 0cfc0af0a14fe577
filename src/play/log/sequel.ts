import type { Scope } from "../core/scope";
import { cardView, type CardView } from "./card-view";

/** Some cards and all that has followed them in their threads, so that a presser can watch a press play out. */
export function sequel(scope: Scope, { ids }: { ids: string[] }): CardView[] {
  const later = ids.flatMap((id) => {
    const card = scope.card(id);
    return card ? scope.thread(card.thread).filter(({ stamp }) => stamp > card.stamp) : [];
  });
  return [...new Set([...ids, ...later.map(({ id }) => id)])].flatMap((id) => cardView(scope, id) ?? []);
}
