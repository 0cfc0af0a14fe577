import { useEffect } from "preact/hooks";
import { openPage, openTab } from "./place";

const control = (selector: string): HTMLElement | null => document.querySelector(selector);

function searchLog(): void {
  openTab("log");
  requestAnimationFrame(() => control(".log-filters input")?.focus());
}

/** A key that presses something clicks its button, so it does only what the screen offers. */
export const SHORTCUTS = [
  { key: "1", does: "Open Fight", run: () => openTab("fight") },
  { key: "2", does: "Open Inbox", run: () => openTab("inbox") },
  { key: "3", does: "Open Log", run: () => openTab("log") },
  { key: "4", does: "Open Party", run: () => openTab("party") },
  { key: "n", does: "End the turn", run: () => control(".turn-bar .button")?.click() },
  {
    key: "a",
    does: "Answer with the inbox's filled button",
    run: () => control(".dock .filled .button")?.click(),
  },
  {
    key: "r",
    does: "Resolve an exchange with its defaults",
    run: () => control('.inbox [data-command="resolveWithDefaults"]')?.click(),
  },
  { key: "t", does: "Open the clock", run: () => control(".clock")?.click() },
  { key: "/", does: "Search the log", run: searchLog },
  { key: "?", does: "Open Help", run: () => openPage("help") },
];

function onKey(event: KeyboardEvent): void {
  const typing = event.target instanceof Element && event.target.closest("input, textarea, select");
  if (typing || control("dialog[open]") || event.repeat || event.ctrlKey || event.metaKey || event.altKey)
    return;
  const shortcut = SHORTCUTS.find(({ key }) => key === event.key.toLowerCase());
  if (!shortcut) return;
  event.preventDefault();
  shortcut.run();
}

export function useShortcuts(): void {
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}
