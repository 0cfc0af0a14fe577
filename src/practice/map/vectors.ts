import type { Vector2 } from "@owlbear-rodeo/sdk";

export const ORIGIN: Vector2 = { x: 0, y: 0 };

export const add = (a: Vector2, b: Vector2): Vector2 => ({ x: a.x + b.x, y: a.y + b.y });

export const subtract = (a: Vector2, b: Vector2): Vector2 => ({ x: a.x - b.x, y: a.y - b.y });

export const times = (a: Vector2, by: Vector2 | number): Vector2 =>
  typeof by === "number" ? { x: a.x * by, y: a.y * by } : { x: a.x * by.x, y: a.y * by.y };

export const length = ({ x, y }: Vector2): number => Math.hypot(x, y);

export function rotate({ x, y }: Vector2, degrees: number): Vector2 {
  const angle = (degrees * Math.PI) / 180;
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}
