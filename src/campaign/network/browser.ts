import { openDB } from "lib0/indexeddb";
import { IndexeddbPersistence } from "y-indexeddb";
import type { Channel, OpenChannel } from "./channel";
import { SocketChannel } from "./socket-channel";

/** A stuck database must not keep the table waiting. */
const CACHE_PATIENCE_MS = 3_000;

async function load(id: string, { doc }: Channel): Promise<boolean> {
  // Where storage is denied, y-indexeddb fails in promises that nobody can catch, so try a database first.
  (await openDB("gambeson", () => undefined)).close();
  await new IndexeddbPersistence(`gambeson/${id}`, doc).whenSynced;
  return doc.store.clients.size > 0;
}

const cache = (id: string, channel: Channel): Promise<boolean> =>
  Promise.race([
    load(id, channel).catch(() => false),
    new Promise<boolean>((resolve) => setTimeout(resolve, CACHE_PATIENCE_MS, false)),
  ]);

/** Documents from the server that served this page, cached where the browser allows it. */
export const openInBrowser: OpenChannel = (key) => {
  const channel = new SocketChannel(key, { server: location.origin, cache });
  const listening = new AbortController();
  const wake = (): void => {
    if (!document.hidden) channel.wake();
  };
  window.addEventListener("online", wake, listening);
  window.addEventListener("offline", wake, listening);
  document.addEventListener("visibilitychange", wake, listening);
  channel.doc.on("destroy", () => listening.abort());
  return channel;
};
