import { signal } from "@preact/signals";

export type TabId = "fight" | "inbox" | "log" | "party";
export type PageId = "settings" | "help" | "glossary" | "about" | "safety" | "companion";

/** Where the panel is: a tab, perhaps covered by a Being's sheet, and pages slid over both, the topmost last. */
export const tab = signal<TabId>();
export const sheet = signal<string>();
export const pages = signal<PageId[]>([]);

export function openTab(id: TabId): void {
  tab.value = id;
  sheet.value = undefined;
  pages.value = [];
}

export const openSheet = (being: string): void => void (sheet.value = being);

export const openPage = (id: PageId): void => void (pages.value = [...pages.value, id]);

export const closePage = (): void => void (pages.value = pages.value.slice(0, -1));
