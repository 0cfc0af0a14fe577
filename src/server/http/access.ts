import type { IncomingMessage } from "node:http";
import { documentId, KEY_PATTERN, KEY_SUBPROTOCOL_PREFIX } from "../../protocol/keys";

export const opens = (key: string, id: string): boolean => KEY_PATTERN.test(key) && documentId(key) === id;

export const syncId = ({ url = "" }: IncomingMessage): string | undefined =>
  /^\/sync\/([^/?]*)(?:\?|$)/.exec(url)?.[1];

/** The subprotocol that carries this document's key, if the socket offers one. */
export function offeredKey(request: IncomingMessage, id: string): string | undefined {
  return request.headers["sec-websocket-protocol"]
    ?.split(",")
    .map((protocol) => protocol.trim())
    .find(
      (offer) =>
        offer.startsWith(KEY_SUBPROTOCOL_PREFIX) && opens(offer.slice(KEY_SUBPROTOCOL_PREFIX.length), id),
    );
}

/**
 * Who is asking. Each proxy appends the address it saw to X-Forwarded-For, so only the last `proxies`
 * entries can be believed: the client wrote whatever comes before them.
 */
export function clientAddress({ headers, socket }: IncomingMessage, proxies: number): string {
  const forwarded = String(headers["x-forwarded-for"] ?? "").match(/[^,\s]+/g) ?? [];
  const hops = [...forwarded, socket.remoteAddress ?? ""];
  return hops[Math.max(0, hops.length - 1 - proxies)] ?? "";
}
