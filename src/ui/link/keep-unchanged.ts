const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

/** `next`, with every part that equals its counterpart in `before` replaced by that counterpart. */
export function keepUnchanged<T>(before: unknown, next: T): T {
  if (!isRecord(before) || !isRecord(next) || Array.isArray(before) !== Array.isArray(next)) return next;
  // Rows are matched by id, so that inserting one leaves the others as they were.
  const byId = Array.isArray(before) && new Map(before.map((row) => [isRecord(row) && row.id, row]));
  const pairs = Object.entries(next).map(([key, value]): [string, unknown] => {
    const counterpart: unknown = byId && isRecord(value) && value.id ? byId.get(value.id) : before[key];
    return [key, keepUnchanged(counterpart, value)];
  });
  if (
    pairs.length === Object.keys(before).length &&
    pairs.every(([key, value]) => key in before && value === before[key])
  ) {
    return before as T;
  }
  return (Array.isArray(next) ? pairs.map(([, value]) => value) : Object.fromEntries(pairs)) as T;
}
