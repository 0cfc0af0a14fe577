import "../kit/styles.css";
import { render, type ComponentChildren, type VNode } from "preact";
import type { Link, Theme } from "../../play/core/link";
import { Boundary, lazy } from "../kit";
import { question } from "../kit/press";
import { TrayContext } from "../kit/screen";
import { colours } from "../kit/theme";
import { LinkContext } from "../link/hooks";

const Tray = lazy(async () => (await import("../cards/tray")).Tray);
const Ask = lazy(async () => (await import("../dialog/ask")).Ask);

const Questions = (): VNode => (
  <Boundary what="The dialog">{question.value && <Ask question={question.value} />}</Boundary>
);

export function applyTheme(theme: Theme): void {
  const { style } = document.documentElement;
  style.colorScheme = theme.mode;
  for (const [name, colour] of Object.entries(colours(theme))) style.setProperty(name, colour);
}

/** Draws a view as the whole page, in the host's theme, with all that a press needs. */
export function mount(link: Link, view: ComponentChildren): void {
  link.watch("surroundings", undefined, ({ theme }) => applyTheme(theme));
  render(
    <LinkContext.Provider value={link}>
      <TrayContext.Provider value={Tray}>
        <main>
          <h1 class="spoken">Gambeson</h1>
          <Boundary what="Gambeson">{view}</Boundary>
          <Questions />
        </main>
      </TrayContext.Provider>
    </LinkContext.Provider>,
    document.body,
  );
}
