import type { Item, Vector2 } from "@owlbear-rodeo/sdk";
import { signal } from "@preact/signals-core";
import { isToken } from "../room/items";
import type { Table } from "../table";
import { moveTokens } from "../token-commands";
import { length, ORIGIN, subtract, times } from "./vectors";

const SLOP_PX = 6;
const LONG_PRESS_MS = 500;

type Press = { start: Vector2; item?: Item; moved: boolean; boxing: boolean };

const pointOf = ({ clientX, clientY }: MouseEvent): Vector2 => ({ x: clientX, y: clientY });

/** Mouse and touch on the map: select, drag, pan, pinch, and the menu by right-click or long press. */
export class Gestures {
  /** Taps add to the selection and drags draw a box, as Shift does on a keyboard. */
  readonly selectingMany = signal(false);
  /** How far the selection has been dragged. Nothing is written until the drop. */
  readonly dragged = signal(ORIGIN);
  readonly box = signal<[Vector2, Vector2] | undefined>(undefined);
  readonly #table: Table;
  readonly #pointers = new Map<number, Vector2>();
  #press?: Press;
  #longPress?: ReturnType<typeof setTimeout>;

  constructor(table: Table) {
    this.#table = table;
  }

  down(event: PointerEvent): void {
    if (event.button !== 0) return;
    const start = pointOf(event);
    const item = this.#itemAt(event);
    this.#pointers.set(event.pointerId, start);
    this.#end();
    if (this.#pointers.size > 1) return;
    const boxing = event.shiftKey || this.selectingMany.value;
    this.#press = { start, item, moved: false, boxing };
    if (item && event.pointerType === "touch" && !this.#table.quirks.has("no-long-press")) {
      this.#longPress = setTimeout(() => this.#openMenu(item, start), LONG_PRESS_MS);
    }
  }

  move(event: PointerEvent): void {
    const last = this.#pointers.get(event.pointerId);
    if (!last) return;
    const { camera } = this.#table;
    const point = pointOf(event);
    this.#pointers.set(event.pointerId, point);
    const other = [...this.#pointers.values()].find((each) => each !== point);
    if (other) {
      camera.zoom(length(subtract(point, other)) / (length(subtract(last, other)) || 1), other);
      return;
    }
    const press = this.#press;
    if (!press || (!press.moved && length(subtract(point, press.start)) < SLOP_PX)) return;
    press.moved = true;
    clearTimeout(this.#longPress);
    if (press.item && !press.item.locked && this.#table.may("UPDATE", press.item)) {
      this.#include(press.item);
      this.dragged.value = times(subtract(point, press.start), 1 / camera.view.value.scale);
    } else if (press.boxing) this.box.value = [press.start, point];
    else camera.pan(subtract(point, last));
  }

  up(event: PointerEvent): void {
    this.#pointers.delete(event.pointerId);
    const press = this.#press;
    if (press && event.type === "pointerup") {
      if (this.box.value) this.#selectWithin(this.box.value);
      else if (this.dragged.value !== ORIGIN) moveTokens(this.#table, this.dragged.value);
      else if (!press.moved) this.pick(press.item, press.boxing);
    }
    this.#end();
  }

  menu(event: MouseEvent): void {
    event.preventDefault();
    const item = this.#itemAt(event);
    // A touch has its own timer, since only some phones report a long press as a right-click.
    if (item && this.#pointers.size === 0) this.#openMenu(item, pointOf(event));
  }

  pick(item: Item | undefined, toggle: boolean): void {
    const ids = toggle ? this.#table.selectedIds.value : [];
    if (!item) this.#table.select([]);
    else if (ids.includes(item.id)) this.#table.select(ids.filter((id) => id !== item.id));
    else this.#table.select([...ids, item.id]);
  }

  #itemAt({ target }: Event): Item | undefined {
    const id = (target as Element).closest("[data-token]")?.getAttribute("data-token");
    return this.#table.room.items.value.find((item) => item.id === id);
  }

  #include({ id }: Item): void {
    if (!this.#table.selectedIds.value.includes(id)) this.#table.select([id]);
  }

  #openMenu(item: Item, at: Vector2): void {
    this.#end();
    this.#include(item);
    this.#table.surfaces.clickAway();
    this.#table.surfaces.menuAt.value = at;
  }

  #selectWithin([from, to]: [Vector2, Vector2]): void {
    const within = this.#table.room.items.value.filter((item) => {
      const { x, y } = this.#table.camera.toScreen(item.position);
      return isToken(item) && (x - from.x) * (x - to.x) <= 0 && (y - from.y) * (y - to.y) <= 0;
    });
    this.#table.select(within.map(({ id }) => id));
  }

  #end(): void {
    clearTimeout(this.#longPress);
    this.#press = undefined;
    this.dragged.value = ORIGIN;
    this.box.value = undefined;
  }
}
