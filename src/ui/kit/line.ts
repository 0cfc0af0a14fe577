type Part = string | false | null | undefined;

/** A row's second line, from those of its parts that are there. A number stays on the same line as its label. */
export const line = (...parts: Part[]): string =>
  parts
    .filter(Boolean)
    .join("\u00a0· ")
    .replace(/(?<=\w\.?) (?=[−×d]?\d|[✕∞]|lb\b)/g, "\u00a0");
