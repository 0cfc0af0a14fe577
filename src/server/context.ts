import type { Logger } from "pino";
import type { Limits } from "./limits";
import type { Metrics } from "./metrics";
import type { Quotas } from "./quotas";
import type { Store } from "./storage/store";

/** What every part of one running server shares. */
export type Context = {
  store: Store;
  limits: Limits;
  quotas: Quotas;
  log: Logger;
  metrics: Metrics;
  /** The date in UTC, as 2026-12-25. */
  today: () => string;
};
