import * as z from "zod/mini";
import { MISHAP_CALLS, SHOCK_CALLS } from "../../rules/injury/wound";
import { cardKind } from "../core/card";

/** Its actor is the victim. Its Shock, Fumble and Stumble buttons come from the subject of trauma. */
export const injuryCard = cardKind(
  "injury",
  z.object({
    being: z.string(),
    /** The id of the trauma, if one was recorded. */
    wound: z.nullable(z.string()),
    shockIndex: z.int(),
    shockModifier: z.int(),
    /** "none" too for a victim who was slain outright. */
    shock: z.enum(SHOCK_CALLS),
    fumble: z.enum(MISHAP_CALLS),
    stumble: z.enum(MISHAP_CALLS),
    slain: z.boolean(),
  }),
);
