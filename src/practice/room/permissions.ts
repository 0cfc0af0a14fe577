import type { Item, Permission, Player } from "@owlbear-rodeo/sdk";

export type Verb = "CREATE" | "UPDATE" | "DELETE";

/** All of an item that permissions go by. */
export type Guarded = Pick<Item, "layer" | "createdUserId">;

export function mayEdit(player: Player, granted: Permission[], verb: Verb, item: Guarded): boolean {
  if (player.role === "GM") return true;
  const ownersOnly =
    item.layer === "CHARACTER" && verb !== "CREATE" && granted.includes("CHARACTER_OWNER_ONLY");
  if (ownersOnly && item.createdUserId !== player.id) return false;
  return granted.some((permission) => permission === `${item.layer}_${verb}`);
}
