/** One line of the benchmark's table. */
export type Row = {
  measure: string;
  ours: string;
  beside: string;
  ratio?: number;
  target: string;
  holds: boolean;
};
