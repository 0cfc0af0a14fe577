import * as z from "zod/mini";

export const oneBeing = z.object({ being: z.string() });
export const oneEntry = z.object({ being: z.string(), entry: z.string() });
export const oneCard = z.object({ card: z.string() });

export function wholeBetween(least: number, most: number): z.ZodMiniNumberFormat {
  const range = `A whole number from ${least} to ${most}`;
  return z.int(range).check(z.minimum(least, range), z.maximum(most, range));
}
