import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as z from "zod/mini";

const vectorFile = z.object({
  kind: z.string(),
  fixtures: z.optional(z.unknown()),
  cases: z.array(z.object({ in: z.unknown(), out: z.unknown() })),
});

type Vectors = z.output<typeof vectorFile>;
type Adapter = { run(input: unknown, fixtures: unknown): unknown };

export type Tally = { kind: string; passed: number; failures: string[] };

const KINDS = join(import.meta.dirname, "kinds");

const knownKinds = (): string[] => readdirSync(KINDS).map((file) => basename(file, ".ts"));

const reason = (error: unknown): string => (error instanceof Error ? error.message : String(error));

function readVectors(path: string): Vectors | { kind: string; unreadable: string } {
  try {
    return vectorFile.parse(JSON.parse(new TextDecoder().decode(readFileSync(path))));
  } catch (error) {
    const cause =
      error instanceof z.core.$ZodError ? "it needs a kind, and cases with in and out" : reason(error);
    return { kind: basename(path).replace(/\.json$/i, ""), unreadable: `${path} cannot be read: ${cause}` };
  }
}

function failureOf(
  adapter: Adapter,
  input: unknown,
  expected: unknown,
  fixtures: unknown,
): string | undefined {
  try {
    const actual = JSON.stringify(adapter.run(structuredClone(input), fixtures)) ?? "null";
    if (isDeepStrictEqual(JSON.parse(actual), expected)) return undefined;
    return `${JSON.stringify(input)}\n  expected ${JSON.stringify(expected)}\n  got      ${actual}`;
  } catch (error) {
    return `${JSON.stringify(input)}\n  threw ${reason(error)}`;
  }
}

async function tally(kind: string, files: ReturnType<typeof readVectors>[]): Promise<Tally> {
  const failures = files.flatMap((file) => ("unreadable" in file ? file.unreadable : []));
  const cases = files.flatMap((file) =>
    "cases" in file ? file.cases.map((each) => ({ ...each, fixtures: file.fixtures })) : [],
  );
  if (failures.length > 0) return { kind, passed: 0, failures };
  if (!knownKinds().includes(kind)) return { kind, passed: 0, failures: ["Unknown kind"] };
  if (cases.length === 0) return { kind, passed: 0, failures: ["No cases of this kind in the folder"] };

  const adapter: Adapter = await import(`./kinds/${kind}.ts`);
  for (const [index, each] of cases.entries()) {
    const failure = failureOf(adapter, each.in, each.out, each.fixtures);
    if (failure) failures.push(`case ${index + 1}: ${failure}`);
  }
  return { kind, passed: cases.length - failures.length, failures };
}

/** Runs the named kinds, or with none named every kind in the folder. */
export function runVectors(folder: string, wanted: string[]): Promise<Tally[]> {
  const files = readdirSync(folder)
    .filter((name) => /\.json$/i.test(name))
    .map((name) => readVectors(join(folder, name)));
  const kinds = new Set(wanted.length > 0 ? wanted : files.map(({ kind }) => kind).sort());
  return Promise.all(
    [...kinds].map((kind) =>
      tally(
        kind,
        files.filter((file) => file.kind === kind),
      ),
    ),
  );
}
