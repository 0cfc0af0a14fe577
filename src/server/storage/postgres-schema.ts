import type { PoolClient } from "pg";
import { pendingMigrations } from "./store";

/** Append only: entry n takes a database from format n to n + 1. */
export const MIGRATIONS = [
  `CREATE TABLE documents (
     id text PRIMARY KEY, seq integer NOT NULL, bytes integer NOT NULL,
     retired boolean NOT NULL DEFAULT false, day text NOT NULL
   );
   CREATE TABLE updates (id text, seq integer, summary bytea, data bytea NOT NULL, PRIMARY KEY (id, seq));
   CREATE TABLE snapshots (id text, day text, data bytea NOT NULL, PRIMARY KEY (id, day));
   CREATE UNLOGGED TABLE presence (
     id text, client float8, clock float8 NOT NULL, state text NOT NULL,
     node text NOT NULL, heard timestamptz NOT NULL, PRIMARY KEY (id, client)
   );`,
];

/** Runs inside a transaction. */
export async function migrate(client: PoolClient, migrations = MIGRATIONS): Promise<void> {
  // Nodes that start together take turns.
  await client.query("SELECT pg_advisory_xact_lock(hashtext('gambeson'))");
  await client.query("CREATE TABLE IF NOT EXISTS formats (version integer PRIMARY KEY)");
  const { rows } = await client.query<{ version: number | null }>(
    "SELECT max(version) AS version FROM formats",
  );
  let version = rows[0]?.version ?? 0;
  for (const sql of pendingMigrations(migrations, version)) {
    await client.query(sql);
    await client.query("INSERT INTO formats VALUES ($1)", [++version]);
  }
}
