/** One stored update. Each document numbers its own from 1, in the order they were stored. */
export type Row = {
  seq: number;
  data: Uint8Array;
  /** Only on a compacted row, which stands for every update up to its number: see `Contents`. */
  summary: Uint8Array | null;
};

export type Stored = {
  /** The newest update's number; 0 for a document that does not exist. */
  seq: number;
  bytes: number;
  retired: boolean;
  /** The day of the last write; empty if there was none. */
  day: string;
  rows: Row[];
};

export const NOTHING_STORED: Stored = { seq: 0, bytes: 0, retired: false, day: "", rows: [] };

/** For `read`, when only a document's state is wanted. */
export const NO_ROWS = Number.MAX_SAFE_INTEGER;

export type Snapshot = { day: string; bytes: number };

/** One client's awareness state as JSON, which is "null" once it has left. */
export type Presence = { client: number; clock: number; state: string };

/** What the other nodes have done. News can be lost, so it only says where to look. */
export type News = { kind: "updates" | "presence"; id: string } | { kind: "missed" };

/** How nodes that share a store hear of each other. */
export interface Cluster {
  listen(listener: (news: News) => void): void;
  sharePresence(id: string, entries: Presence[]): Promise<void>;
  /** What the other nodes have shared lately. */
  presence(id: string): Promise<Presence[]>;
  /** Forgets presence that nobody has renewed. */
  tidy(): Promise<void>;
}

export interface Reader {
  /** The document's state, with its rows numbered above `after`, in order. */
  read(id: string, after: number): Promise<Stored>;
  /** Newest first. */
  snapshots(id: string): Promise<Snapshot[]>;
  snapshot(id: string, day: string): Promise<Uint8Array | undefined>;
}

/** Every method is atomic, and every write is on disk when its promise resolves. */
export interface Store extends Reader {
  readonly cluster?: Cluster;
  /** Creates the document if need be, and gives the last update's number. Nothing is added to a retired one. */
  append(id: string, updates: Uint8Array[], day: string): Promise<number | "retired">;
  /** Replaces the rows up to and including `row.seq`, unless a later compaction already has. */
  compact(id: string, row: Row): Promise<void>;
  retire(id: string): Promise<void>;
  /** Adds the day's snapshot if there is none, and drops all but the newest `keep`. */
  addSnapshot(id: string, day: string, data: Uint8Array, keep: number): Promise<void>;
  /** Shows `body` every document as it is now, while other processes go on writing. */
  frozen<T>(body: (ids: string[], reader: Reader) => Promise<T>): Promise<T>;
  totalBytes(): Promise<number>;
  close(): Promise<void>;
}

export const totalLength = (parts: Uint8Array[]): number => parts.reduce((sum, part) => sum + part.length, 0);

/** The migrations that a database at `version` still needs. Each raises the version by one. */
export function pendingMigrations(migrations: string[], version: number): string[] {
  if (version > migrations.length) {
    throw new Error(
      `The database has format ${version}, but this Gambeson knows formats up to ${migrations.length}. Upgrade Gambeson.`,
    );
  }
  return migrations.slice(version);
}

/** SQLite's and PostgreSQL's codes for it. */
export const isDiskFull = (error: unknown): boolean =>
  error instanceof Error && "code" in error && (error.code === "SQLITE_FULL" || error.code === "53100");
