import pg from "pg";
import type { Logger } from "pino";
import { CHANNEL, PostgresCluster } from "./postgres-cluster";
import { migrate } from "./postgres-schema";
import { NOTHING_STORED, totalLength, type Reader, type Snapshot, type Store, type Stored } from "./store";

export function openPool(url: string, log: Logger): pg.Pool {
  const pool = new pg.Pool({
    connectionString: url,
    application_name: "gambeson",
    keepAlive: true,
    connectionTimeoutMillis: 10_000,
    query_timeout: 60_000,
  });
  // A restarting database breaks connections. The pool drops them, and a query in flight is rejected.
  pool.on("error", (err) => log.warn({ err: err.message }, "Lost a database connection"));
  pool.on("connect", (client) => client.on("error", () => {}));
  return pool;
}

export async function transaction<T>(pool: pg.Pool, body: (client: pg.PoolClient) => Promise<T>): Promise<T> {
  const client = await pool.connect();
  try {
    await client.query("BEGIN");
    const result = await body(client);
    await client.query("COMMIT");
    client.release();
    return result;
  } catch (error) {
    // Ending the connection rolls back, even if it is the connection that failed.
    client.release(true);
    throw error;
  }
}

type Joined = Omit<Stored, "rows"> & { number: number; data: Uint8Array | null; summary: Uint8Array | null };

const reader = (db: pg.Pool | pg.PoolClient): Reader => ({
  async read(id, after) {
    // One statement, so that the state and the rows belong to the same moment.
    const { rows } = await db.query<Joined>({
      name: "read",
      text: `SELECT d.seq, d.bytes, d.retired, d.day, u.seq AS number, u.data, u.summary FROM documents d
             LEFT JOIN updates u ON u.id = d.id AND u.seq > $2::bigint WHERE d.id = $1 ORDER BY u.seq`,
      values: [id, after],
    });
    if (!rows[0]) return NOTHING_STORED;
    const { seq, bytes, retired, day } = rows[0];
    const found = rows.flatMap(({ number, data, summary }) => (data ? [{ seq: number, data, summary }] : []));
    return { seq, bytes, retired, day, rows: found };
  },
  async snapshots(id) {
    const sql = "SELECT day, length(data) AS bytes FROM snapshots WHERE id = $1 ORDER BY day DESC";
    return (await db.query<Snapshot>(sql, [id])).rows;
  },
  async snapshot(id, day) {
    const sql = "SELECT data FROM snapshots WHERE id = $1 AND day = $2";
    return (await db.query<{ data: Uint8Array }>(sql, [id, day])).rows[0]?.data;
  },
});

export async function postgresStore(pool: pg.Pool, log: Logger): Promise<Store> {
  await transaction(pool, migrate);
  const cluster = new PostgresCluster(pool, log);
  return {
    ...reader(pool),
    cluster,
    async append(id, updates, day) {
      // The document's row stays locked until the commit, so its updates become visible in order, without gaps.
      const { rows } = await pool.query<{ seq: number }>({
        name: "append",
        text: `WITH grown AS (
                 INSERT INTO documents AS d (id, seq, bytes, day) VALUES ($1, $2, $3, $4) ON CONFLICT (id)
                 DO UPDATE SET seq = d.seq + $2, bytes = d.bytes + $3, day = $4 WHERE NOT d.retired RETURNING seq
               ), added AS (
                 INSERT INTO updates (id, seq, data)
                 SELECT $1, seq - $2 + n, data FROM grown, unnest($5::bytea[]) WITH ORDINALITY AS given (data, n)
               ) SELECT seq, pg_notify('${CHANNEL}', $6) FROM grown`,
        values: [id, updates.length, totalLength(updates), day, updates, cluster.notice("updates", id)],
      });
      return rows[0]?.seq ?? "retired";
    },
    compact: (id, { seq, data, summary }) =>
      transaction(pool, async (client) => {
        await client.query("SELECT FROM documents WHERE id = $1 FOR UPDATE", [id]);
        const dropped = await client.query("DELETE FROM updates WHERE id = $1 AND seq <= $2", [id, seq]);
        if (dropped.rowCount === 0) return;
        await client.query("INSERT INTO updates VALUES ($1, $2, $3, $4)", [id, seq, summary, data]);
        await client.query(
          "UPDATE documents SET bytes = (SELECT sum(length(data)) FROM updates WHERE id = $1) WHERE id = $1",
          [id],
        );
      }),
    async retire(id) {
      const sql = `UPDATE documents SET retired = true WHERE id = $1 RETURNING pg_notify('${CHANNEL}', $2)`;
      await pool.query(sql, [id, cluster.notice("updates", id)]);
    },
    addSnapshot: (id, day, data, keep) =>
      transaction(pool, async (client) => {
        await client.query("INSERT INTO snapshots VALUES ($1, $2, $3) ON CONFLICT DO NOTHING", [
          id,
          day,
          data,
        ]);
        await client.query(
          `DELETE FROM snapshots WHERE id = $1
           AND day NOT IN (SELECT day FROM snapshots WHERE id = $1 ORDER BY day DESC LIMIT $2)`,
          [id, keep],
        );
      }),
    frozen: (body) =>
      transaction(pool, async (client) => {
        await client.query("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY");
        const { rows } = await client.query<{ id: string }>("SELECT id FROM documents");
        const ids = rows.map((row) => row.id);
        return body(ids, reader(client));
      }),
    async totalBytes() {
      const { rows } = await pool.query<{ bytes: string }>(
        `SELECT (SELECT coalesce(sum(bytes), 0) FROM documents)
              + (SELECT coalesce(sum(length(data)), 0) FROM snapshots) AS bytes`,
      );
      return Number(rows[0]?.bytes);
    },
    async close() {
      await cluster.close();
      await pool.end();
    },
  };
}
