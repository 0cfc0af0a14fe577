import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { runVectors } from "./runner";

const VECTORS = join(import.meta.dirname, "vectors");

test.each(readdirSync(VECTORS).map((file) => basename(file, ".json")))(
  "the %s vectors pass",
  async (kind) => {
    const [{ passed, failures }] = await runVectors(VECTORS, [kind]);
    expect(failures).toEqual([]);
    expect(passed).toBeGreaterThan(0);
  },
);

function folderOf(files: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), "vectors-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

const improvement = (...totals: number[]) =>
  JSON.stringify({
    kind: "skill-improvement",
    cases: totals.map((total) => ({
      in: { ml: 35, sb: 12, roll: 22 },
      out: { total, improved: false, ml: 35 },
    })),
  });

const conformance = (...args: string[]) =>
  spawnSync("npm", ["run", "-s", "conformance", "--", ...args], { encoding: "utf8" });

test("the command prints a line per kind, and reads a file with a byte order mark", () => {
  const { status, stdout } = conformance(folderOf({ "any-name.json": `\uFEFF${improvement(34, 34)}` }));
  expect({ status, stdout }).toEqual({ status: 0, stdout: "skill-improvement: 2 passed, 0 failed\n" });
});

test("the command fails on a wrong answer and on an empty folder", () => {
  const { status, stdout } = conformance(folderOf({ "a.json": improvement(34, 99) }));
  expect({ status, stdout }).toEqual({ status: 1, stdout: "skill-improvement: 1 passed, 1 failed\n" });
  expect(conformance(folderOf({}))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("no vector files"),
  });
});

test.each([
  ["an unknown kind", { "a.json": '{"kind":"juggling","cases":[{"in":1,"out":1}]}' }, [], "Unknown kind"],
  ["a kind with no cases", { "a.json": improvement(34) }, ["fate"], "No cases"],
  ["a broken file", { "fate.json": "{" }, [], "cannot be read"],
])("%s is a failure", async (_what, files, kinds, message) => {
  const [{ failures }] = await runVectors(folderOf(files), kinds);
  expect(failures).toEqual([expect.stringContaining(message)]);
});
