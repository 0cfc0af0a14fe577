import { X } from "lucide-preact";
import type { VNode } from "preact";
import { IconButton } from "../kit";
import type { TrayProps } from "../kit/screen";
import { Results } from "./results";

/** What a press outside the log came to. It takes room from the page rather than covering it. */
export const Tray = ({ cards, onClose }: TrayProps): VNode => (
  <section class="tray" aria-label="Result">
    <header>
      <h2 class="grow secondary">Result</h2>
      <IconButton icon={X} label="Dismiss the result" onClick={onClose} />
    </header>
    <div class="tray-cards" tabIndex={0}>
      <Results cards={cards} />
    </div>
  </section>
);
