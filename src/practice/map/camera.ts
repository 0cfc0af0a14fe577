import type { BoundingBox, Vector2, ViewportTransform } from "@owlbear-rodeo/sdk";
import { signal } from "@preact/signals-core";
import { add, ORIGIN, subtract, times } from "./vectors";

const SCALES = { min: 0.05, fit: 0.6, max: 3 };

/** On a wide screen the action popover stands to the left of the map, and the bars above and below it. */
const CLEAR = { left: 416, bars: 64, margin: 16 };

export const onWideScreen = (): boolean => innerWidth >= 900;

export class Camera {
  readonly view = signal<ViewportTransform>({ position: ORIGIN, scale: SCALES.fit });

  toScreen(point: Vector2): Vector2 {
    const { position, scale } = this.view.value;
    return add(times(point, scale), position);
  }

  toScene(point: Vector2): Vector2 {
    const { position, scale } = this.view.value;
    return times(subtract(point, position), 1 / scale);
  }

  pan(by: Vector2): void {
    const { position, scale } = this.view.value;
    this.view.value = { position: add(position, by), scale };
  }

  zoom(factor: number, around: Vector2): void {
    const scale = Math.min(SCALES.max, Math.max(SCALES.min, this.view.value.scale * factor));
    this.#place(this.toScene(around), around, scale);
  }

  /** The middle of the part of the screen that nothing covers. */
  get middle(): Vector2 {
    return { x: (innerWidth + (onWideScreen() ? CLEAR.left : 0)) / 2, y: innerHeight / 2 };
  }

  fit({ center, width, height }: BoundingBox, padding = 0): void {
    const across = (2 * (innerWidth - this.middle.x - CLEAR.margin)) / (width + padding);
    const down = (innerHeight - 2 * CLEAR.bars) / (height + padding);
    this.#place(center, this.middle, Math.max(SCALES.min, Math.min(SCALES.fit, across, down)));
  }

  #place(point: Vector2, onScreen: Vector2, scale: number): void {
    this.view.value = { position: subtract(onScreen, times(point, scale)), scale };
  }
}
