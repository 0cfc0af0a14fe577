import { createContext, type ComponentChildren, type ComponentType, type VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import { Boundary } from "./parts";

export type TrayProps = { cards: string[]; onClose: () => void };

/** How results are drawn. The frame supplies it, so that the kit does not load the cards. */
export const TrayContext = createContext<ComponentType<TrayProps>>(() => null);

/** Told of the cards that a press inside it has posted. */
export const ResultsContext = createContext<(cards: string[]) => void>(() => {});

type Props = {
  header?: ComponentChildren;
  footer?: ComponentChildren;
  children: ComponentChildren;
  onScroll?: (top: number) => void;
};

/** A fixed header and footer around a scrolling body. The cards of a press made inside show above the footer. */
export function Screen({ header, footer, children, onScroll }: Props): VNode {
  const Tray = useContext(TrayContext);
  const [cards, setCards] = useState<string[]>([]);
  return (
    <ResultsContext.Provider value={setCards}>
      <div class="screen">
        {header}
        <div class="scroll" tabIndex={0} onScroll={(event) => onScroll?.(event.currentTarget.scrollTop)}>
          <Boundary what="This page">{children}</Boundary>
        </div>
        {cards.length > 0 && (
          <Boundary what="The result">
            <Tray cards={cards} onClose={() => setCards([])} />
          </Boundary>
        )}
        {footer}
      </div>
    </ResultsContext.Provider>
  );
}
