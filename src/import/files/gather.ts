import type { Breathe } from "../pace";
import { Unreadable, type Remark } from "../report";
import { LIMIT, TOO_LARGE, tooMuch } from "./limits";
import { wantedAmong } from "./wanted";
import { readZip, type TextFile } from "./zip";

/** A file as the user gave it. One from a folder has that folder in its path. */
export type Given = { path: string; blob: Blob; inFolder: boolean };

const isZip = async ({ path, blob }: Given): Promise<boolean> =>
  /\.zip$/i.test(path) || (await blob.slice(0, 4).text()) === "PK\u0003\u0004";

/** The text of everything worth reading. A file that was chosen by itself is always tried, so that it gets an answer. */
export async function gather(given: Given[], remarks: Remark[], breathe: Breathe): Promise<TextFile[]> {
  const wanted = wantedAmong(given.map(({ path }) => path));
  const chosen = given.filter(({ path, inFolder }) => !inFolder || wanted(path));
  const excess = tooMuch(chosen.filter(({ inFolder }) => inFolder).map(({ blob }) => blob.size));
  if (excess || chosen.length === 0) {
    remarks.push({
      file: given[0]?.path.split("/")[0] ?? "",
      kind: "failed",
      what: excess ?? "It holds no notes or exports.",
    });
    return [];
  }

  const files: TextFile[][] = [];
  for (const [done, file] of chosen.entries()) {
    const { path, blob, inFolder } = file;
    try {
      if (!inFolder && (await isZip(file))) files.push(await readZip(blob, remarks, breathe));
      else if (blob.size > LIMIT.file) throw new Unreadable(TOO_LARGE);
      else files.push([{ path, text: await blob.text() }]);
    } catch (error) {
      const unreadable =
        error instanceof Unreadable || (error instanceof DOMException && error.name !== "AbortError");
      if (!unreadable) throw error;
      remarks.push({ file: path, kind: "failed", what: error.message });
    }
    await breathe({ step: "Opening", done, total: chosen.length });
  }
  return files.flat();
}
