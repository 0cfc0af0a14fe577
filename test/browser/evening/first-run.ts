import { expect, type Seat } from "../support";

/** In a room with no campaign. */
export async function step1({ gm, ...seats }: { gm: Seat; maud: Seat; wat: Seat }) {
  const players = [seats.maud, seats.wat];
  await gm.set("Open scene", "None");
  for (const seat of [gm, ...players]) {
    await seat.openPanel();
    await expect(seat.panel.getByRole("button", { name: "Take the tour" })).toBeVisible();
  }
  for (const player of players) {
    await expect(player.panel.getByRole("heading", { name: "Waiting for the GM" })).toBeVisible();
    await expect(player.panel.getByRole("button", { name: "New campaign" })).toHaveCount(0);
  }
  await gm.panel.getByRole("button", { name: "New campaign" }).click();
  for (const seat of [gm, ...players]) {
    await expect(seat.panel.getByRole("button", { name: "Saved" })).toBeVisible();
    await expect(seat.panel.getByRole("heading", { name: "No characters yet" })).toBeVisible();
  }
}
