import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { Logger } from "pino";
import type { Context } from "./context";
import { clientAddress } from "./http/access";
import { routes } from "./http/routes";
import { DEFAULT_LIMITS, type Limits } from "./limits";
import { Metrics } from "./metrics";
import { Quotas } from "./quotas";
import type { Store } from "./storage/store";
import { Hub } from "./sync/hub";

export type ServerOptions = {
  store: Store;
  log: Logger;
  port: number;
  /** Every interface, if not given. */
  host?: string;
  /** The folder of built pages. */
  web?: string;
  /** How many reverse proxies stand in front. */
  proxies?: number;
  limits?: Partial<Limits>;
  today?: () => string;
  heartbeatMs?: number;
};

export type RunningServer = { port: number; close(): Promise<void> };

/** The same path from src/server and from dist/server. */
const BUILT_PAGES = join(import.meta.dirname, "../../dist/web");
const HEARTBEAT_MS = 15_000;
const CLOSING_GRACE_MS = 2000;

const utcDay = (): string => new Date().toISOString().slice(0, 10);

/** Serves the pages and the sync socket. Closing the server closes its store. */
export async function serve(options: ServerOptions): Promise<RunningServer> {
  const { store, log, port, host, web = BUILT_PAGES, proxies = 0, today = utcDay } = options;
  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  const context: Context = {
    store,
    log,
    limits,
    today,
    quotas: new Quotas(limits, today),
    metrics: new Metrics(),
  };
  const measureStorage = async (): Promise<void> => {
    context.quotas.storedBytes = await store.totalBytes();
    context.metrics.storedBytes.set(context.quotas.storedBytes);
  };
  await measureStorage();

  const hub = new Hub(context);
  const http = createServer(routes(context, web));
  http.on("upgrade", (request, stream, head) =>
    hub.upgrade(request, stream, head, clientAddress(request, proxies)),
  );
  await once(http.listen(port, host), "listening");
  http.on("error", (err) => log.error({ err }, "Could not accept a connection"));

  const heartbeat = setInterval(() => {
    // After the sockets have been read, or a long compaction would make waiting pongs look missed.
    setImmediate(() => hub.heartbeat());
    Promise.all([measureStorage(), store.cluster?.tidy()]).catch((err: unknown) =>
      log.error({ err }, "Storage failed"),
    );
  }, options.heartbeatMs ?? HEARTBEAT_MS);

  return {
    port: (http.address() as AddressInfo).port,
    async close() {
      clearInterval(heartbeat);
      http.close();
      await hub.close(CLOSING_GRACE_MS);
      http.closeAllConnections();
      await store.close();
    },
  };
}
