export const MB = 1024 * 1024;

export const DEFAULT_LIMITS = {
  documentBytes: 64 * MB,
  /** Yjs items and values in one document. A byte on the wire can cost a hundred in memory. */
  documentPieces: 1_000_000,
  connectionsPerDocument: 100,
  messagesPerSecond: 200,
  /** How many messages a connection may send at once before the sustained rate applies. */
  messageBurst: 2000,
  awarenessBytes: MB / 4,
  /** How far a reader may fall behind, beyond one copy of its document. */
  unreadBytes: 8 * MB,
  newDocumentsPerDay: 100,
  storageBytes: 5 * 1024 * MB,
  snapshotsPerDocument: 14,
};

export type Limits = typeof DEFAULT_LIMITS;

export const inMegabytes = (bytes: number): string => `${Number((bytes / MB).toFixed(2))} MB`;
