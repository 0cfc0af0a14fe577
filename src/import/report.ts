/** One line of an import's report. "failed" is a file that could not be read; "skipped" is left out on purpose. */
export type Remark = { file: string; kind: "repaired" | "skipped" | "failed"; what: string };

/** How the reader of one file tells what it did. */
export type Tell = { repaired(what: string): void; skipped(what: string): void };

const tellTo = (remarks: Remark[], file: string): Tell => ({
  repaired(what) {
    remarks.push({ file, kind: "repaired", what });
  },
  skipped(what) {
    remarks.push({ file, kind: "skipped", what });
  },
});

/** Ends the reading of one file or item, and of nothing else. */
export class Unreadable extends Error {}

export function attempt<T>(read: () => T, otherwise: (cause: string) => void): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    otherwise(error.message);
    return undefined;
  }
}

/** Reads one file, whose failure is only a line of the report. */
export function guarded(remarks: Remark[], file: string, read: (tell: Tell) => void): void {
  attempt(
    () => read(tellTo(remarks, file)),
    (what) => remarks.push({ file, kind: "failed", what }),
  );
}
