import type { Item, Vector2 } from "@owlbear-rodeo/sdk";
import { boundsOf } from "./map/bounds";
import { snap } from "./map/grid";
import { add, length, subtract, times } from "./map/vectors";
import { copiesOf, deleteItems, updateItems } from "./room/items";
import { tokenItem, type Picture } from "./room/seed";
import type { Table } from "./table";

const SIZES = [0.5, 1, 2, 3, 4];

function change(table: Table, fields: (item: Item) => Partial<Item>): void {
  const updates = table.selected.value
    .filter((item) => table.may("UPDATE", item))
    .map((item) => ({ ...fields(item), id: item.id }));
  updateItems(table.room, updates, table.player.value.id);
}

function snapped({ grid }: Table, item: Item, position: Vector2): Vector2 {
  const { dpi } = grid.value;
  return snap(grid.value, position, boundsOf([item], dpi).width / dpi);
}

/** The first place to the right of `start` where no token stands. */
function freePlace({ room, grid }: Table, start: Vector2): Vector2 {
  const { dpi } = grid.value;
  const taken = (place: Vector2): boolean =>
    room.items.value.some((item) => item.layer !== "MAP" && length(subtract(item.position, place)) < dpi / 2);
  let place = start;
  while (taken(place)) place = add(place, { x: dpi, y: 0 });
  return place;
}

export function addToken(table: Table, picture: Picture): void {
  const { camera, grid, player } = table;
  const position = freePlace(table, snap(grid.value, camera.toScene(camera.middle)));
  const token = tokenItem(picture, { position, createdUserId: player.value.id });
  table.room.write([token]);
  table.select([token.id]);
}

export function moveTokens(table: Table, by: Vector2): void {
  change(table, (item) => (item.locked ? {} : { position: snapped(table, item, add(item.position, by)) }));
}

export function duplicateTokens(table: Table): void {
  const [first] = table.selected.value;
  if (!first) return;
  const shift = subtract(freePlace(table, first.position), first.position);
  const copies = copiesOf(table.room.items.value, table.selectedIds.value, shift);
  table.room.write(copies.map((copy) => ({ ...copy, createdUserId: table.player.value.id })));
  table.select(copies.map(({ id }) => id));
}

export function showTokens(table: Table, visible: boolean): void {
  change(table, () => ({ visible }));
}

export function mirrorTokens(table: Table): void {
  change(table, ({ scale }) => ({ scale: times(scale, { x: -1, y: 1 }) }));
}

export function resizeTokens(table: Table, direction: 1 | -1): void {
  change(table, (item) => {
    const now = Math.abs(item.scale.y);
    const size = direction > 0 ? SIZES.find((s) => s > now) : SIZES.findLast((s) => s < now);
    const scale = times(item.scale, (size ?? now) / now);
    return { scale, position: snapped(table, { ...item, scale }, item.position) };
  });
}

export function deleteTokens(table: Table): void {
  const doomed = table.selected.value.filter((item) => table.may("DELETE", item));
  deleteItems(
    table.room,
    doomed.map(({ id }) => id),
  );
}
