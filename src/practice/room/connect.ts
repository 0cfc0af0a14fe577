import { WebsocketProvider } from "y-websocket";
import * as Y from "yjs";
import { documentId, KEY_SUBPROTOCOL_PREFIX } from "../../protocol/keys";

/** Opens the room's document on the sync server at `origin`, and resolves once it has been read. */
export function connectRoom(
  origin: string,
  key: string,
  WebSocketPolyfill: typeof WebSocket = WebSocket,
): Promise<WebsocketProvider> {
  const provider = new WebsocketProvider(
    `${origin.replace(/^http/, "ws")}/sync`,
    documentId(key),
    new Y.Doc(),
    { protocols: [KEY_SUBPROTOCOL_PREFIX + key], disableBc: true, WebSocketPolyfill },
  );
  return new Promise((resolve) => provider.once("sync", () => resolve(provider)));
}
