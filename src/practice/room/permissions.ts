import type { Item, Permission, Player } from "@owlbear-rodeo/sdk";

export type Verb = "CREATE" | "UPDATE" | "DELETE";

export function mayEdit(player: Player, granted: Permission[], verb: Verb, item: Item): boolean {
  if (player.role === "GM") return true;
  const ownersOnly =
    item.layer === "CHARACTER" && verb !== "CREATE" && granted.includes("CHARACTER_OWNER_ONLY");
  if (ownersOnly && item.createdUserId !== player.id) return false;
  return granted.some((permission) => permission === `${item.layer}_${verb}`);
}
