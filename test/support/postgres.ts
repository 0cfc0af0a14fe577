import { execFile, execFileSync } from "node:child_process";
import { chownSync, existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import pg from "pg";
import { freePort, removeFolder, tempFolder } from "./server";

const DEBIAN = "/usr/lib/postgresql";

/** The folder of PostgreSQL's server programs, if they are installed. */
const programs = [
  ...(process.env.PATH ?? "").split(delimiter),
  ...(existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : []),
].find((folder) => existsSync(join(folder, "initdb")));

/** Tests that need it are skipped on a machine without it, but never in CI. */
export const withoutPostgres = !programs && !process.env.CI;

export type Postgres = {
  /** Makes an empty database and returns its address. */
  newDatabase(): Promise<string>;
  /** Stops at once, without a checkpoint, as in a crash. */
  crash(): Promise<void>;
  start(): Promise<void>;
  stop(): Promise<void>;
};

export async function query(url: string, sql: string): Promise<Record<string, unknown>[]> {
  const client = new pg.Client(url);
  await client.connect();
  return client
    .query(sql)
    .then((result) => result.rows)
    .finally(() => client.end());
}

/** A PostgreSQL of the test's own, on loopback and in a temporary folder. */
export async function startPostgres(): Promise<Postgres> {
  if (!programs) throw new Error("PostgreSQL is not installed: apt-get install postgresql");
  const folder = tempFolder();
  const data = join(folder, "data");
  const port = await freePort();
  // PostgreSQL refuses to run as root.
  const id = (flag: string): number => Number(execFileSync("id", [flag, "postgres"]));
  const user = process.getuid?.() === 0 ? { uid: id("-u"), gid: id("-g") } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  async function run(program: string, ...args: string[]): Promise<void> {
    await promisify(execFile)(join(programs!, program), ["-D", data, ...args], { ...user, cwd: folder });
  }

  const settings = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories='' -c shared_buffers=16MB`;
  const start = (): Promise<void> => run("pg_ctl", "-l", join(folder, "log"), "-o", settings, "-w", "start");
  const crash = (): Promise<void> => run("pg_ctl", "-m", "immediate", "-w", "stop");
  const url = (database: string): string => `postgres://postgres@127.0.0.1:${port}/${database}`;
  await run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync");
  await start();

  let databases = 0;
  return {
    async newDatabase() {
      const name = `test${++databases}`;
      await query(url("postgres"), `CREATE DATABASE ${name}`);
      return url(name);
    },
    crash,
    start,
    stop: () => crash().finally(() => removeFolder(folder)),
  };
}
