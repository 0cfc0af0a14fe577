import type { Check } from "../../../rules/terms";
import {
  CHECK_NAMES,
  livingChecks,
  pendingChecks,
  type Harm,
  type Pending,
} from "../../../rules/trauma/checks";
import { facts, type Fact } from "../../core/blocks";
import type { Block } from "../../core/card";
import type { Draft } from "../procedure/draft";
import { newReminder, timingText } from "./arming";
import { idOf } from "./due";

export type Offering = {
  /** The answer to every offer that the press makes. */
  remind: boolean;
  /** Where one check's offer was answered apart from the rest. */
  answers?: Partial<Record<Check, boolean>>;
  /** Checks to offer afresh, though the Being already called for them: the one just tested. */
  renew?: { harm: Harm | null; check: Check }[];
  /** A check not to offer, though the press gives cause for it. */
  withhold?: Check;
};

/** A reminder stands for as long as this stays the same. An edited cadence waits for the next offer. */
const occasion = (pending: Pending): string => {
  const { check, timing } = pending;
  const fixed = check === "shockRetest" || (typeof timing === "object" && "at" in timing);
  return `${idOf(pending)} ${fixed ? JSON.stringify(timing) : ""}`;
};

/** Drops the reminders that nothing calls for any longer, and offers those that something newly does. */
export function offerReminders(draft: Draft, { remind, answers, renew = [], withhold }: Offering): Block[] {
  const { scope, act, being, date } = draft;
  const earlier = new Set(pendingChecks(draft.before, scope.settings).map(occasion));
  const renewed = new Set(renew.map(idOf));
  const pending = pendingChecks(being, scope.settings);
  const isFresh = (each: Pending): boolean =>
    renewed.has(idOf(each)) || !(each.optional || earlier.has(occasion(each)));
  const standing = new Set(pending.filter((each) => !isFresh(each)).map(idOf));
  const offered = livingChecks(being, scope.settings)
    .filter((each) => isFresh(each) && each.check !== withhold)
    .sort((a, b) => Number(renewed.has(idOf(a))) - Number(renewed.has(idOf(b))));

  const kept = new Set([...standing, ...offered.map(idOf)]);
  for (const reminder of being.reminders) if (!kept.has(reminder.id)) draft.remove(reminder);

  const rows = offered.map((each): Fact => {
    const reminder = newReminder(scope, act, being, each, date);
    // An affliction with no incubation is not waited for: its Onset Check posts at once.
    const atOnce = each.check === "onset" && reminder.due === date;
    draft.put({ ...reminder, declined: !(answers?.[each.check] ?? remind) && !atOnce });
    const when = timingText(scope, reminder.due === null ? each.timing : { at: reminder.due }, date);
    return [`Next ${CHECK_NAMES[each.check]}`, when];
  });
  return rows.length > 0 ? [facts(...rows)] : [];
}
