import { being } from "./being";
import { combat } from "./combat";
import { register } from "./core/subject";
import { encounter } from "./encounter";
import { injury } from "./injury";
import { log } from "./log";
import { tests } from "./tests";
import { trauma } from "./trauma";

/** In the order that their buttons and actions are listed. */
export const registry = register([combat, injury, trauma, tests, encounter, being, log]);

export const queries = {
  ...being.queries,
  ...tests.queries,
  ...encounter.queries,
  ...combat.queries,
  ...injury.queries,
  ...trauma.queries,
  ...log.queries,
};

export type Queries = typeof queries;

export type Commands = typeof being.commands &
  typeof tests.commands &
  typeof encounter.commands &
  typeof combat.commands &
  typeof injury.commands &
  typeof trauma.commands &
  typeof log.commands;
