import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import Database from "better-sqlite3";
import { GroupCommit } from "./group-commit";
import { migrate } from "./sqlite-schema";
import { NOTHING_STORED, totalLength, type Row, type Snapshot, type Store, type Stored } from "./store";

export const databaseFile = (folder: string): string => join(folder, "gambeson.sqlite");

export function openDatabase(file: string): Database.Database {
  mkdirSync(dirname(file), { recursive: true });
  const db = new Database(file);
  db.pragma("journal_mode = WAL");
  // FULL flushes every commit, so that "saved" outlives a power cut as well as a crash.
  db.pragma("synchronous = FULL");
  db.pragma("cache_size = -2000");
  db.pragma("journal_size_limit = 16777216");
  migrate(db);
  return db;
}

export function sqliteStore(db: Database.Database): Store {
  const head = db.prepare<[string], Omit<Stored, "rows" | "retired"> & { retired: number }>(
    "SELECT seq, bytes, retired, day FROM documents WHERE id = ?",
  );
  const rowsAfter = db.prepare<[string, number], Row>(
    "SELECT seq, data, summary FROM updates WHERE id = ? AND seq > ? ORDER BY seq",
  );
  const grow = db.prepare<[string, number, number, string]>(
    `INSERT INTO documents (id, seq, bytes, day) VALUES (?, ?, ?, ?) ON CONFLICT (id)
     DO UPDATE SET seq = excluded.seq, bytes = bytes + excluded.bytes, day = excluded.day`,
  );
  const insert = db.prepare<[string, number, Uint8Array, Uint8Array | null]>(
    "INSERT INTO updates (id, seq, data, summary) VALUES (?, ?, ?, ?)",
  );
  const dropUpTo = db.prepare<[string, number]>("DELETE FROM updates WHERE id = ? AND seq <= ?");
  const remeasure = db.prepare<[string]>(
    "UPDATE documents SET bytes = (SELECT sum(length(data)) FROM updates WHERE id = documents.id) WHERE id = ?",
  );
  const retire = db.prepare<[string]>("UPDATE documents SET retired = 1 WHERE id = ?");
  const addSnapshot = db.prepare<[string, string, Uint8Array]>(
    "INSERT OR IGNORE INTO snapshots VALUES (?, ?, ?)",
  );
  const pruneSnapshots = db.prepare<{ id: string; keep: number }>(
    `DELETE FROM snapshots WHERE id = :id
     AND day NOT IN (SELECT day FROM snapshots WHERE id = :id ORDER BY day DESC LIMIT :keep)`,
  );
  const snapshots = db.prepare<[string], Snapshot>(
    "SELECT day, length(data) AS bytes FROM snapshots WHERE id = ? ORDER BY day DESC",
  );
  const snapshot = db.prepare<[string, string], { data: Uint8Array }>(
    "SELECT data FROM snapshots WHERE id = ? AND day = ?",
  );
  const total = db.prepare<[], { bytes: number }>(
    "SELECT (SELECT total(bytes) FROM documents) + (SELECT total(length(data)) FROM snapshots) AS bytes",
  );
  const transaction = db.transaction((body: () => void) => body());
  const commits = new GroupCommit((body) => transaction.immediate(body));

  const store: Store = {
    async read(id, after) {
      const found = head.get(id);
      if (!found) return NOTHING_STORED;
      return { ...found, retired: found.retired === 1, rows: rowsAfter.all(id, after) };
    },
    append: (id, updates, day) =>
      commits.add(() => {
        const found = head.get(id);
        if (found?.retired) return "retired";
        let seq = found?.seq ?? 0;
        for (const update of updates) insert.run(id, ++seq, update, null);
        grow.run(id, seq, totalLength(updates), day);
        return seq;
      }),
    // Not grouped: after a restart every room compacts at once, and all their documents would wait in memory.
    compact: async (id, { seq, data, summary }) =>
      transaction.immediate(() => {
        if (dropUpTo.run(id, seq).changes === 0) return;
        insert.run(id, seq, data, summary);
        remeasure.run(id);
      }),
    retire: (id) => commits.add(() => void retire.run(id)),
    addSnapshot: (id, day, data, keep) =>
      commits.add(() => {
        addSnapshot.run(id, day, data);
        pruneSnapshots.run({ id, keep });
      }),
    snapshots: async (id) => snapshots.all(id),
    snapshot: async (id, day) => snapshot.get(id, day)?.data,
    async frozen(body) {
      db.exec("BEGIN");
      const ids = db.prepare<[], string>("SELECT id FROM documents").pluck().all();
      return body(ids, store).finally(() => db.exec("COMMIT"));
    },
    totalBytes: async () => total.get()?.bytes ?? 0,
    close: async () => void db.close(),
  };
  return store;
}
