const MB = 1_000_000;

export const LIMIT = { file: 5 * MB, zip: 500 * MB, notes: 20_000, inflated: 50 * MB };

export const megabytes = (bytes: number): string => `${bytes / MB} MB`;

/** Why this many files of these sizes are too much, if they are. */
export function tooMuch(sizes: number[]): string | undefined {
  if (sizes.length > LIMIT.notes) return `It has more than ${LIMIT.notes.toLocaleString("en")} notes.`;
  const total = sizes.reduce((sum, size) => sum + size, 0);
  return total > LIMIT.inflated ? `Its notes come to more than ${megabytes(LIMIT.inflated)}.` : undefined;
}

export const TOO_LARGE = `It is larger than ${megabytes(LIMIT.file)}.`;
