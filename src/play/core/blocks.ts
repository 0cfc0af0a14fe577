import type { Block, Tone } from "./card";

export type Fact = [string, string];

export const note = (text: string, tone?: Tone): Block => ({ show: "note", text, tone });

export const facts = (...rows: (Fact | false)[]): Block => ({
  show: "facts",
  facts: rows.filter((row) => row !== false),
});
