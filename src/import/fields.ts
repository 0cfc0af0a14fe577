/** Lenient reading of values from a file. Each gives undefined for what is absent, so that a default or a base shows through. */

export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {});

export const listOf = (value: unknown): unknown[] | undefined => (Array.isArray(value) ? value : undefined);

export const recordsOf = (value: unknown): Fields[] => listOf(value)?.filter(isFields) ?? [];

/** Follows a dotted path. */
export function at(value: unknown, path: string): unknown {
  if (!isFields(value)) return undefined;
  return path.includes(".") ? path.split(".").reduce(at, value) : value[path];
}

export function text(value: unknown): string | undefined {
  if (typeof value === "number") return String(value);
  return typeof value === "string" ? value.trim() : undefined;
}

/** Lower case, for words from a closed list. */
export const word = (value: unknown): string | undefined => text(value)?.toLowerCase() || undefined;

export function number(value: unknown): number | undefined {
  const read = typeof value === "string" && value.trim() ? Number(value.replace("−", "-")) : value;
  return typeof read === "number" && Number.isFinite(read) ? read : undefined;
}

export function whole(value: unknown): number | undefined {
  const read = number(value);
  return read === undefined ? undefined : Math.round(read) || 0;
}

export function flag(value: unknown): boolean | undefined {
  if (typeof value === "boolean") return value;
  const read = word(value);
  return read === undefined ? undefined : ["true", "yes", "1"].includes(read);
}

/** Null and "" are an answer: blank. */
export const orBlank = <T>(read: (value: unknown) => T | undefined, value: unknown): T | null | undefined =>
  value === null || value === "" ? null : read(value);

const CODE = /^[A-Za-z0-9]{1,190}$/;

/** Codes are ASCII letters and digits. */
export function code(value: unknown): string | undefined {
  if (typeof value === "string" && CODE.test(value)) return value;
  const letters = text(value)
    ?.normalize("NFD")
    .replace(/[^A-Za-z0-9]/g, "");
  return letters?.slice(0, 190) || undefined;
}

/** For the codes that rules and other entries go by, which are lower case everywhere. */
export const lowerCode = (value: unknown): string | undefined => code(value)?.toLowerCase();

export const lowerCodes = (value: unknown): string[] | undefined =>
  listOf(value)?.flatMap((each) => lowerCode(each) ?? []);

/** The member of a closed list that is meant, ignoring case, spaces and punctuation. */
export function among<T extends string>(
  members: readonly T[],
  value: unknown,
  spellings: Record<string, T> = {},
): T | undefined {
  if (members.includes(value as T)) return value as T;
  const typed = lowerCode(value);
  if (typed === undefined) return undefined;
  return (
    members.find((member) => member.toLowerCase() === typed) ??
    (Object.hasOwn(spellings, typed) ? spellings[typed] : undefined)
  );
}

/** Maps merge key by key; lists and single values are replaced. */
export function merged(base: unknown, changes: unknown): unknown {
  if (changes === undefined) return base;
  if (!isFields(changes)) return changes;
  const result = { ...fieldsOf(base) };
  for (const key in changes) {
    const value =
      changes[key] === undefined || key === "__proto__" ? undefined : merged(result[key], changes[key]);
    if (value !== undefined) result[key] = value;
  }
  return result;
}
