import * as z from "zod/mini";

export const oneBeing = z.object({ being: z.string() });
export const oneEntry = z.object({ being: z.string(), entry: z.string() });
