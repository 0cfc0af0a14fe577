import * as z from "zod/mini";
import { CONDITION_LABELS } from "../../rules/encounter/conditions";
import { TOGGLES } from "../../rules/terms";
import { togglePill } from "../being/pills";
import { command, refuse, type Offer } from "../core/command";
import { owns } from "../core/lookups";
import type { Scope } from "../core/scope";
import type { Face } from "./face";
import { faceOfToken, seenTokens, selection } from "./selection";

const ownFaces = (scope: Scope, tokens: string[]): Face[] =>
  seenTokens(scope, tokens)
    .flatMap((token) => faceOfToken(scope, token) ?? [])
    .filter(({ id }) => owns(scope, id));

/** A sheet's pill, for a whole selection in one press. */
export const setCondition = command(
  "setCondition",
  z.object({ ...selection, pill: z.enum(TOGGLES), lit: z.boolean() }),
  (scope, { tokens, pill, lit }) => {
    const plans = ownFaces(scope, tokens).map(({ id }) =>
      togglePill.prepare(scope, { being: id, pill, lit }),
    );
    if (plans.length === 0) refuse("Select a token of your own first.");
    return { run: (act) => ({ writes: plans.flatMap((plan) => plan.run(act).writes ?? []) }) };
  },
);

export function conditionOffers(scope: Scope, tokens: string[]): Offer[] {
  const faces = ownFaces(scope, tokens);
  return TOGGLES.map((pill) => {
    const lit = faces.some(({ conditions }) => !conditions.includes(pill));
    const label = lit ? CONDITION_LABELS[pill] : `No longer ${pill}`;
    return setCondition.offer({ tokens, pill, lit }, { label, group: "Conditions" });
  });
}
