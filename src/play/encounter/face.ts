import * as z from "zod/mini";
import type { Being } from "../../rules/being/being";

/** What others need of a GM's Being. It is the one derived thing that is stored. */
export const faceSchema = z.object({ id: z.string(), name: z.string(), portrait: z.string() });

export type Face = z.output<typeof faceSchema>;

export const faceOf = (being: Being, _now: number): Face => ({
  id: being.id,
  name: being.name,
  portrait: being.core.portrait,
});
