import { assemble, type Being } from "../../rules/being/being";
import type { Entry } from "../../rules/schema/entry";
import { changedPaths, withPaths } from "./paths";
import type { TableEntry } from "./table";

type Stored = Entry | TableEntry;

/** A change within one subject: a Being, or the table. */
export type Step =
  | readonly ["put", entry: { id: string }]
  | readonly ["set", entry: string, fields: object]
  | readonly ["add", entry: string, field: string, by: number]
  | readonly ["remove", entry: string]
  | readonly ["wipe"];

export type Write = { subject: string; step: Step };

export const put = (subject: string, entry: Stored): Write => ({ subject, step: ["put", entry] });

/** Sets only the fields named, so that another's edit to the rest of the entry stands. */
export const set = <E extends Stored>(subject: string, entry: E, fields: Partial<E>): Write => ({
  subject,
  step: ["set", entry.id, fields],
});

/** Like `set`, but within a list or group only what differs, so that another's edit to the rest of it stands too. */
export function setWithin(subject: string, entry: Stored, fields: object): Write {
  const paths = Object.entries(fields).flatMap(([field, value]: [string, unknown]) =>
    changedPaths(field, Reflect.get(entry, field), value),
  );
  return { subject, step: ["set", entry.id, Object.fromEntries(paths)] };
}

/** Adds to a count, so that two arrows shot at once are both spent. A count never falls below 0. */
export const add = <E extends Stored>(
  subject: string,
  entry: E,
  field: keyof E & string,
  by: number,
): Write => ({
  subject,
  step: ["add", entry.id, field, by],
});

export const remove = (subject: string, entry: { id: string }): Write => ({
  subject,
  step: ["remove", entry.id],
});

export const wipe = (subject: string): Write => ({ subject, step: ["wipe"] });

/** Replaces entries and never changes one in place. A step on an entry that is gone does nothing. */
export function applyStep(entries: Map<string, object>, step: Step): void {
  if (step[0] === "wipe") return entries.clear();
  if (step[0] === "put") return void entries.set(step[1].id, step[1]);
  if (step[0] === "remove") return void entries.delete(step[1]);
  const entry = entries.get(step[1]);
  if (!entry) return;
  if (step[0] === "set") return void entries.set(step[1], withPaths(entry, step[2]));
  const before: unknown = Reflect.get(entry, step[2]);
  if (typeof before === "number")
    entries.set(step[1], { ...entry, [step[2]]: Math.max(0, before + step[3]) });
}

/** The Being as it will be, for a command whose later steps depend on its earlier ones. */
export function afterWrites(being: Being, writes: Write[]): Being {
  const entries = new Map(being.entries);
  for (const { subject, step } of writes) if (subject === being.id) applyStep(entries, step);
  return assemble(being.id, entries.values()) ?? being;
}
