import { ITEM_TYPES } from "../convert/item-fields";
import { flag } from "../fields";
import type { Breathe } from "../pace";
import { guarded, type Remark } from "../report";
import type { Source } from "../source";
import { parseFile } from "./parse";
import type { TextFile } from "./zip";

export type Document = { path: string; source: Source };

function reasonToSkip({ type, top, body, name }: Source): string | undefined {
  if (type === "macro") return `The macro "${name ?? ""}" is a script, which is never run or kept.`;
  if (type !== "being" && !ITEM_TYPES.has(type))
    return type ? `Its type, "${type.slice(0, 40)}", is not one that Gambeson plays.` : "It has no type.";
  if (body === undefined) return undefined;
  if (flag(top.draft)) return "It is a draft.";
  return top.data && !top.sohl ? "It has no figures for this game." : undefined;
}

/** The Beings and items among these files, and how many notes there are of each type, skipped ones included. */
export async function documentsIn(
  files: TextFile[],
  remarks: Remark[],
  breathe: Breathe,
): Promise<{ documents: Document[]; noteCounts: Map<string, number> }> {
  const documents: Document[] = [];
  const noteCounts = new Map<string, number>();
  for (const [done, { path, text }] of files.entries()) {
    guarded(remarks, path, (tell) => {
      const source = parseFile(path, text, tell);
      if (!source) return tell.skipped("It has no front matter.");
      if (source.body !== undefined) noteCounts.set(source.type, (noteCounts.get(source.type) ?? 0) + 1);
      const reason = reasonToSkip(source);
      if (reason) tell.skipped(reason);
      else documents.push({ path, source });
    });
    await breathe({ step: "Reading", done, total: files.length });
  }
  return { documents, noteCounts };
}
