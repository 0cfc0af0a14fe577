import Turndown from "turndown";
import { LIMITS } from "../../rules/terms";
import { isFields, text } from "../fields";
import type { Tell } from "../report";

/** Every pattern is bounded, so that no text can make one crawl. */
const ANCHOR = /[ \t]?\{#[\w-]{1,80}\}[ \t]*$/gm;
const EMBED = /!\[\[[^[\]\n]{0,300}\]\](\{[^}\n]{0,300}\})?/g;
/** It captures the label, or the target if there is none. */
const WIKI_LINK = /\[\[(?:[^[\]|\n]{0,300}\|(?!\]))?([^[\]\n]{0,300}?)(?:\\?\|)?\]\]/g;
const SQL_BLOCK = /^```sql\b[^]*?(?:^```[ \t]*$|(?![^]))/gim;
const DEFINITION = /\n{1,2}: /g;
const UUID_LINK = /@UUID\[[^\]]{0,300}\](?:\{([^}]{0,300})\})?/g;

export function fitted(prose: string, tell: Tell, limit: number = LIMITS.text): string {
  if (prose.length <= limit) return prose;
  tell.repaired(`A text was cut to ${limit.toLocaleString("en")} characters.`);
  return prose.slice(0, limit);
}

/** A note's Markdown without what only upstream's own site understands. */
export const cleanMarkdown = (body: string): string =>
  body
    .replace(SQL_BLOCK, "")
    .replace(EMBED, "")
    .replace(WIKI_LINK, "$1")
    .replace(ANCHOR, "")
    .replace(DEFINITION, ": ")
    .trim();

/** The section under the level-1 heading with this anchor. */
export function section(body: string, anchor: string): string {
  const found = `\n${body}`
    .split(/\n(?=# )/)
    .find((part) => part.split("\n", 1)[0]?.toLowerCase().includes(`{#${anchor}}`));
  return found ? cleanMarkdown(found.slice(`${found}\n`.indexOf("\n"))) : "";
}

const turndown = new Turndown({ headingStyle: "atx", bulletListMarker: "-" })
  .remove(["script", "style", "iframe", "object"])
  .addRule("nothingFetched", { filter: ["img", "a"], replacement: (content) => content });
const escapeMarkdown = turndown.escape.bind(turndown);
turndown.escape = (words) => escapeMarkdown(words).replaceAll("<", "\\<");

/** An export's HTML as Markdown. */
export function fromHtml(value: unknown): string {
  const html = text(value)?.slice(0, 10 * LIMITS.text);
  if (!html) return "";
  try {
    return turndown.turndown(html.replace(UUID_LINK, "$1")).trim();
  } catch {
    // Only markup nested thousands deep gets here.
    return turndown.escape(html);
  }
}

/** A description that is only a link into Foundry, as every library item's is, is none. */
export const descriptionFromHtml = (value: unknown): string =>
  text(value)
    ?.replace(UUID_LINK, "")
    .replace(/<\/?p>|\s/g, "")
    ? fromHtml(value)
    : "";

/** An export's HTML as one plain line. */
export const lineFromHtml = (value: unknown): string =>
  fromHtml(value).replace(/\\(.)/g, "$1").replace(/\s+/g, " ");

function inWords(value: unknown): string {
  if (Array.isArray(value)) return value.map(inWords).filter(Boolean).join(", ");
  if (!isFields(value)) return text(value) ?? "";
  return Object.entries(value)
    .map(([key, inner]) => [key.replaceAll("_", " "), inWords(inner)])
    .filter(([, words]) => words)
    .map((pair) => pair.join(" "))
    .join(", ");
}

/** Facts about a person that no rule reads, as a Markdown list. */
export const particulars = (facts: Record<string, unknown>): string =>
  Object.entries(facts)
    .flatMap(([key, value]) => {
      const words = inWords(value);
      return words
        ? `- **${turndown.escape(key.replace(/^./, (first) => first.toUpperCase()))}**: ${turndown.escape(words)}`
        : [];
    })
    .join("\n");
