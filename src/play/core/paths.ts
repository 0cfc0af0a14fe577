/**
 * A `set` step names a field, or a path into one: `strikeModes.@cut.impact.die`. A list's member goes by its code
 * rather than its place, so that an edit still finds it after somebody else has added or removed another. A path
 * that ends in `+cut` adds that member, and one that ends in `-cut` removes it.
 */

const DEEPEST = 16;
const WORD = /^\w+$/;

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

/** A movement profile has its medium for a code. */
function keyOf(member: unknown): string {
  const { code, medium } = Object(member) as { code?: unknown; medium?: unknown };
  const name = code ?? medium;
  return typeof name === "string" ? `@${name}` : "";
}

function replaced(holder: unknown = {}, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return value;
  if (Array.isArray(holder) && /^[+-]/.test(key)) {
    const others = holder.filter((member: unknown) => keyOf(member) !== `@${key.slice(1)}`);
    return key.startsWith("+") ? [...others, value] : others;
  }
  if (Array.isArray(holder))
    return holder.map((member: unknown) => (keyOf(member) === key ? replaced(member, rest, value) : member));
  if (!isObject(holder) || /^[@+-]/.test(key)) return holder;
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

/** The narrowest paths that turn one value into the other. A list that is reordered is replaced whole. */
export function changedPaths(path: string, before: unknown, after: unknown): [string, unknown][] {
  if (JSON.stringify(before) === JSON.stringify(after)) return [];
  const [was, is] = [partsOf(before), partsOf(after)];
  if (!was || !is) return [[path, after]];
  const kept = [...was.keys()].filter((key) => is.has(key));
  const gone = [...was.keys()].filter((key) => !is.has(key));
  const added = [...is.keys()].filter((key) => !was.has(key));
  const keysMayDiffer = Array.isArray(before) && Array.isArray(after);
  const inOrder = [...kept, ...added].join() === [...is.keys()].join();
  if (!inOrder || (!keysMayDiffer && gone.length + added.length > 0)) return [[path, after]];
  return [
    ...kept.flatMap((key) => changedPaths(`${path}.${key}`, was.get(key), is.get(key))),
    ...gone.map((key): [string, unknown] => [`${path}.-${key.slice(1)}`, null]),
    ...added.map((key): [string, unknown] => [`${path}.+${key.slice(1)}`, is.get(key)]),
  ];
}
