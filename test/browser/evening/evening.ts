import type { PracticeRoom, Seat } from "../support";

/** The five seats of one game evening: the GM and two players on desktops, Wat and Tansy on phones. */
export type Evening = {
  room: PracticeRoom;
  taps: (budget: number, steps: () => Promise<unknown>) => Promise<void>;
  gm: Seat;
  maud: Seat;
  osric: Seat;
  wat: Seat;
  tansy: Seat;
};

export async function openTab(seat: Seat, name: "Fight" | "Inbox" | "Log" | "Party") {
  await seat.openPanel();
  const tab = seat.panel.getByRole("tab", { name });
  if ((await tab.getAttribute("aria-selected")) !== "true") await tab.click();
}
