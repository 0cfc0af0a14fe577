/** What the server and its clients agree on beyond the stock y-websocket protocol. */

/** The first varUint of every socket message. */
export const MESSAGE = {
  sync: 0,
  awareness: 1,
  queryAwareness: 3,
  /**
   * Followed by a varUint, which the server echoes once everything sent before it on that socket is stored,
   * and after relaying everything that was stored earlier. Sent only in answer, so stock clients never see it.
   */
  saved: 100,
  /** From a client: retire this document, for good. From the server, after a `saved` answer: it is retired. */
  retired: 101,
} as const;

/** Close codes of our own. The close reason says the same in words that a user can act on. */
export const CLOSE = {
  malformed: 4400,
  /** A write reached a retired document, which stays readable. */
  retired: 4410,
  tooLarge: 4413,
  tooFast: 4429,
  /** The document has all the connections it may have. Like every code from 4500 up, worth trying again. */
  crowded: 4503,
  storageFull: 4507,
  /** The client's address has made all the new documents it may make today. */
  tooManyDocuments: 4529,
} as const;
