import { CORE_SCHEMA, load, mergeTag } from "js-yaml";
import { at, isFields, text as textOf, word, type Fields } from "../fields";
import { Unreadable, type Tell } from "../report";
import { exportSource, noteSource, type Source } from "../source";

const OPENING = /^\s*---[ \t]*\n/;
const CLOSING = /^---[ \t]*$/m;
const YAML = { schema: CORE_SCHEMA.withTags(mergeTag), json: true };
/** Values and characters together. A note at the size limit fits; aliases that multiply do not. */
const MOST_EXPANDED = 6_000_000;
const VALUE_COST = 20;
/** The parser has this limit too, but does not count what an alias stands for. */
const DEEPEST = 100;

const UNSUPPORTED_ACTORS = ["cohort", "vehicle", "structure"];
const OLDER_ACTORS = ["entity", "object", "assembly"];

/** The parser shares an alias's value, so a small note can stand for an enormous or endless one. */
function refuseExplosion(front: Fields): void {
  const waiting: [value: unknown, depth: number][] = [[front, 0]];
  let size = 0;
  for (const [value, depth] of waiting) {
    if (typeof value === "string") size += value.length;
    else if (typeof value === "object" && value)
      for (const inner of Object.values(value)) size += (waiting.push([inner, depth + 1]), VALUE_COST);
    if (size > MOST_EXPANDED || depth > DEEPEST)
      throw new Unreadable("Its YAML aliases expand past the limit.");
  }
}

function parseNote(text: string): Source {
  // The opening line stays, emptied, so that an error's line number is the file's.
  const rest = text.replace("---", "");
  const closing = CLOSING.exec(rest);
  if (!closing) throw new Unreadable("It is cut off: its front matter has no closing ---.");
  const yaml = rest.slice(0, closing.index);
  let front: unknown;
  try {
    front = load(yaml, YAML);
  } catch (error) {
    throw new Unreadable(`Its front matter is not valid YAML: ${(error as Error).message.split("\n")[0]}.`);
  }
  if (!isFields(front)) throw new Unreadable("Its front matter has no fields.");
  if (yaml.includes("*")) refuseExplosion(front);
  return noteSource(front, rest.slice(closing.index + closing[0].length));
}

function parseExport(text: string, tell: Tell): Source {
  let top: unknown;
  try {
    top = JSON.parse(text);
  } catch {
    throw new Unreadable("It is cut off or damaged: it is not whole JSON.");
  }
  if (at(top, "gambeson"))
    throw new Unreadable("It is a Gambeson backup. Restore it from Backups, in Settings.");
  const stat = (name: string): unknown => at(top, `_stats.${name}`) ?? at(top, `_stats.exportSource.${name}`);
  const system = word(stat("systemId") ?? at(top, "flags.exportSource.system"));
  if (system && system !== "sohl")
    throw new Unreadable(`It was exported from another game's system, "${system.slice(0, 40)}".`);
  if (!isFields(top) || !isFields(top.system) || !top.type)
    throw new Unreadable("It is not a Foundry export of an actor or an item.");

  const source = exportSource(top);
  if (UNSUPPORTED_ACTORS.includes(source.type))
    throw new Unreadable(`It is a ${source.type}, and only Beings can be played.`);
  if (OLDER_ACTORS.includes(source.type)) {
    throw new Unreadable(
      `It is an actor of type "${source.type}", from an older release. Upgrade the world in Foundry, and export it again.`,
    );
  }
  const version = textOf(stat("systemVersion"));
  if (version && !version.startsWith("0.8."))
    tell.repaired(`It says version ${version.slice(0, 20)}, and was read as 0.8.`);
  return source;
}

/** Goes by content, not by name. Undefined for Markdown with no front matter. */
export function parseFile(path: string, raw: string, tell: Tell): Source | undefined {
  const text = raw.replace(/\r\n?/g, "\n");
  if (!/\S/.test(text)) throw new Unreadable("It is empty.");
  if (OPENING.test(text)) return parseNote(text);
  if (/^\s*\{(?!\{)/.test(text)) return parseExport(text, tell);
  if (text.slice(0, 1_000).includes("\0"))
    throw new Unreadable("It is a picture or other binary file, or text that is not saved as UTF-8.");
  if (!/\.md$/i.test(path))
    throw new Unreadable("It is neither a note with front matter nor a Foundry export.");
  return undefined;
}
