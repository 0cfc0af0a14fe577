/** One line of the benchmark's table. */
export type Row = {
  measure: string;
  ours: string;
  beside: string;
  ratio?: number;
  target: string;
  holds: boolean;
};

export const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)]!;

export const ms = (time: number): string => `${time.toFixed(time < 20 ? 1 : 0)} ms`;

type Pair = {
  measure: string;
  ours: number;
  peer: number;
  beside: string;
  most: number;
  unit?: (value: number) => string;
};

export const ratioRow = ({ measure, ours, peer, beside, most, unit = ms }: Pair): Row => ({
  measure,
  ours: unit(ours),
  beside: `${beside} ${unit(peer)}`,
  ratio: ours / peer,
  target: `${most}×`,
  holds: ours / peer <= most,
});
