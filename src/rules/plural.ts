/** The form of a word that agrees with a count. */
export const plural = (count: number, one: string, several = `${one}s`): string =>
  count === 1 ? one : several;
