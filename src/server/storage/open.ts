import type { Logger } from "pino";
import type { Store } from "./store";

/** Where campaigns are kept: PostgreSQL if there is a `databaseUrl`, or else SQLite in the `data` folder. */
export type Location = { data: string; databaseUrl?: string };

/** Loads only the driver in use. */
export async function openStore({ data, databaseUrl }: Location, log: Logger): Promise<Store> {
  if (databaseUrl) {
    const { openPool, postgresStore } = await import("./postgres");
    return postgresStore(openPool(databaseUrl, log), log).catch(explain("the database at DATABASE_URL"));
  }
  return import("./sqlite")
    .then(({ databaseFile, openDatabase, sqliteStore }) => sqliteStore(openDatabase(databaseFile(data))))
    .catch(explain(`the data folder ${data}`));
}

const explain =
  (what: string) =>
  (cause: NodeJS.ErrnoException): never => {
    throw new Error(`Cannot open ${what}: ${cause.message || cause.code}`, { cause });
  };
