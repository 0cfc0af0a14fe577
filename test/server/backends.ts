import { afterAll, beforeAll, describe, onTestFinished } from "vitest";
import type { Location } from "../../src/server/storage/open";
import { startPostgres, withoutPostgres, type Postgres } from "../support/postgres";
import { removeFolder, tempFolder } from "../support/server";

export function testFolder(): string {
  const folder = tempFolder();
  onTestFinished(() => removeFolder(folder));
  return folder;
}

export function describeOnPostgres(title: string, suite: (postgres: () => Postgres) => void): void {
  describe.skipIf(withoutPostgres)(title, () => {
    let postgres: Postgres;
    beforeAll(async () => void (postgres = await startPostgres()));
    afterAll(() => postgres.stop());
    suite(() => postgres);
  });
}

/** Runs one suite against both stores. Each call of `emptyStore` gives the location of a new one. */
export function onBothStores(suite: (emptyStore: () => Promise<Location>) => void): void {
  describe("on SQLite", () => suite(async () => ({ data: testFolder() })));
  describeOnPostgres("on PostgreSQL", (postgres) =>
    suite(async () => ({ data: testFolder(), databaseUrl: await postgres().newDatabase() })),
  );
}
