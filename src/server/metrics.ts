import { Counter, Gauge, Histogram, Registry } from "prom-client";

export class Metrics {
  readonly registry = new Registry();
  readonly connections = new Gauge(this.#named("connections", "Open sync sockets"));
  readonly rooms = new Gauge(this.#named("open_documents", "Documents with a socket open"));
  readonly storedBytes = new Gauge(this.#named("stored_bytes", "Size of all documents and snapshots"));
  readonly updates = new Counter(this.#named("updates_total", "Updates stored"));
  readonly compactions = new Counter(this.#named("compactions_total", "Documents compacted"));
  readonly refusals = new Counter({
    ...this.#named("refusals_total", "Connections refused or closed, by cause"),
    labelNames: ["cause"],
  });
  readonly joinSeconds = new Histogram(this.#named("join_seconds", "Time to answer a joining client"));

  #named(name: string, help: string): { name: string; help: string; registers: Registry[] } {
    return { name: `gambeson_${name}`, help, registers: [this.registry] };
  }
}
