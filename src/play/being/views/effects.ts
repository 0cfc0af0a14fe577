import { effectsOf } from "../../../rules/being/effects";
import type { Effect } from "../../../rules/schema/item";
import { sheetQuery } from "./reading";

export type EffectRow = Effect & {
  id: string;
  /** The item that it is transferred from; null for the Being's own. */
  source: { id: string; name: string } | null;
  /** Why the item passes nothing on just now. */
  idle: string | null;
};

export const sheetEffects = sheetQuery(({ being, gear, auralShock }): EffectRow[] =>
  [...being.entries.values()].flatMap((entry) => {
    const state = gear.get(entry.id);
    const reasons = [
      state && !state.carried && "Not carried",
      entry.type === "armour" && !state?.worn && "Not worn",
      (entry.type === "mystery" || entry.type === "ability") && auralShock > 0 && "Aural Shock",
    ];
    const source = "effects" in entry ? { id: entry.id, name: entry.name } : null;
    return effectsOf(entry).map(({ name, enabled, endsAt, changes }, index) => ({
      id: source ? `${entry.id}/${index}` : entry.id,
      name,
      enabled,
      endsAt,
      changes,
      source,
      idle: reasons.find((reason) => typeof reason === "string") ?? null,
    }));
  }),
);
