import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { sentenceOf } from "../cards/words";
import { useTopic } from "../link/hooks";

/** Reads each new card to a screen reader, whichever tab is showing. */
export function Announcer(): VNode {
  const cards = useTopic("log", { limit: 4 })?.cards;
  const alreadyThere = useRef<Set<string>>(undefined);
  if (cards) alreadyThere.current ??= new Set(cards.map(({ id }) => id));
  return (
    <div class="spoken" role="log" aria-label="New cards">
      {cards
        ?.filter(({ id }) => !alreadyThere.current?.has(id))
        .map((card) => (
          <p key={card.id}>{sentenceOf(card)}</p>
        ))}
    </div>
  );
}
