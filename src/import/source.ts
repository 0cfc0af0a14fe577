import { at, fieldsOf, lowerCode, text, type Fields } from "./fields";

/** An item or a Being as a file has it, whatever its layout. */
export type Source = {
  /** The upstream type, in lower case. */
  type: string;
  name: string | undefined;
  code: unknown;
  /** The whole record: a note's front matter, or an exported document. */
  top: Fields;
  /** A game field, by its name in an export and, where that differs, in a note. */
  get: (exportName: string, noteName?: string) => unknown;
  /** A note's Markdown. */
  body?: string;
};

const OLDER_TYPES = new Map([
  ["character", "being"],
  ["creature", "being"],
]);

const nameOf = (name: unknown): string | undefined => text(name) || text(at(name, "full")) || undefined;

const isUnset = (value: unknown): boolean => value === undefined || value === "";

/** Upstream moves a few keys at a time, so each field is read from the first place that has it, with no version. */
export function noteSource(top: Fields, body: string): Source {
  const sohl = fieldsOf(top.sohl);
  const type = lowerCode(top.type) ?? "";
  return {
    type: OLDER_TYPES.get(type) ?? type,
    name: nameOf(top.name),
    code: top.shortcode || at(sohl, "system.shortcode") || sohl.shortcode || top.slug,
    top,
    body,
    get(exportName, noteName = exportName) {
      let value = at(sohl.system, exportName);
      if (isUnset(value)) value = at(sohl, noteName);
      if (isUnset(value)) value = at(top, noteName);
      return isUnset(value) && noteName === "weight" ? at(top, "data.weight") : value;
    },
  };
}

/** An exported document, or an entry of a Being's `items`, whose game fields are all under `system`. */
export const exportSource = (top: Fields, type = lowerCode(top.type) ?? ""): Source => ({
  type,
  name: nameOf(top.name),
  code: at(top, "system.shortcode"),
  top,
  get(exportName) {
    return at(top.system, exportName);
  },
});
