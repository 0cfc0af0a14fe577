/**
 * A `set` step names a field, or a path into one: `strikeModes.@cut.impact.die`. A list's member goes by its code
 * rather than its place, so that an edit still finds it after somebody else has added or removed another.
 */

const DEEPEST = 16;
const WORD = /^\w+$/;

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

const keyOf = (member: unknown): string =>
  isObject(member) && "code" in member ? `@${String(member.code)}` : "";

function replaced(holder: unknown = {}, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return value;
  if (Array.isArray(holder))
    return holder.map((member: unknown) => (keyOf(member) === key ? replaced(member, rest, value) : member));
  if (!isObject(holder) || key.startsWith("@")) return holder;
  return { ...holder, [key]: replaced(Reflect.get(holder, key), rest, value) };
}

/** A copy with each path's value replaced. A path to a member that is gone does nothing. */
export const withPaths = (entry: object, values: object): object =>
  Object.entries(values).reduce(
    (all, [path, value]) => replaced(all, path.split(".", DEEPEST), value) as object,
    entry,
  );

/** What a value holds, by key; nothing unless a path can name each part. */
function partsOf(value: unknown): Map<string, unknown> | undefined {
  if (!isObject(value)) return undefined;
  const listed = Array.isArray(value);
  const parts = listed
    ? value.map((member: unknown) => [keyOf(member), member] as const)
    : Object.entries(value);
  const byKey = new Map<string, unknown>(parts);
  const named = parts.every(([key]) => WORD.test(listed ? key.slice(1) : key));
  return named && byKey.size === parts.length ? byKey : undefined;
}

/** The narrowest paths that turn one value into the other. A list whose members or codes differ is replaced whole. */
export function changedPaths(path: string, before: unknown, after: unknown): [string, unknown][] {
  if (JSON.stringify(before) === JSON.stringify(after)) return [];
  const [was, is] = [partsOf(before), partsOf(after)];
  if (!was || !is || [...was.keys()].join() !== [...is.keys()].join()) return [[path, after]];
  return [...is].flatMap(([key, part]) => changedPaths(`${path}.${key}`, was.get(key), part));
}
