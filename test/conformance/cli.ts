import { statSync } from "node:fs";
import { resolve } from "node:path";
import { program } from "commander";
import { runVectors } from "./runner";

const FAILURES_SHOWN = 5;

await program
  .name("conformance")
  .description("Run files of rule cases through the functions that Gambeson itself calls.")
  .argument("<folder>", "the folder of JSON vector files")
  .argument("[kind...]", "the kinds to run; all by default")
  .action(async (given: string, kinds: string[]) => {
    // npm runs a script from the package's root, and notes where the user was.
    const folder = resolve(process.env.INIT_CWD ?? ".", given);
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
      program.error(`${given} is not a folder.`);
    const tallies = await runVectors(folder, kinds);
    if (tallies.length === 0) program.error(`${given} has no vector files.`);
    for (const { kind, passed, failures } of tallies) {
      console.log(`${kind}: ${passed} passed, ${failures.length} failed`);
      for (const failure of failures.slice(0, FAILURES_SHOWN)) console.error(`  ${kind}: ${failure}`);
      if (failures.length > 0) process.exitCode = 1;
    }
  })
  .parseAsync();
