import type { Option } from "../core/form";
import type { Scope } from "../core/scope";
import { isConcealed, sight } from "./card-view";

/** The Beings whom the viewer can see named on recent cards, for filtering the log. */
export function namedInLog(scope: Scope): Option[] {
  const seen = scope.cards.filter((card) => sight(scope, card) !== "none");
  const named = new Map(
    seen.flatMap(({ actor, target }) =>
      [actor, target].flatMap((who) => (who ? [[who.being, who] as const] : [])),
    ),
  );
  return [...named.values()]
    .filter((who) => !isConcealed(scope, who))
    .map(({ being, name }) => ({ value: being, label: name }))
    .sort((a, b) => a.label.localeCompare(b.label, "en", { numeric: true }));
}
