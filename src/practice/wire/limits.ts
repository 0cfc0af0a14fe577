/** What the host answers with when it refuses. The SDK rejects with `{ error: { name, message } }`. */
export class HostError extends Error {
  constructor(name: string, message: string) {
    super(message);
    this.name = name;
  }
}

export const BYTES = { room: 16_000, broadcast: 16_000, update: 64_000, item: 512_000 };

export const sizeOf = (value: unknown): number => new TextEncoder().encode(JSON.stringify(value)).length;

export function checkSize(what: string, value: unknown, limit: number): void {
  if (sizeOf(value) <= limit) return;
  throw new HostError("RecordValidationError", `${what} is larger than ${limit} bytes`);
}

const BURST = 30;
const PER_SECOND = 25;

/** A bucket of messages for one connection, shared by all its extensions. Calling it spends one. */
export function rateLimit(now = (): number => performance.now()): () => void {
  let left = BURST;
  let last = now();
  return () => {
    const time = now();
    left = Math.min(BURST, left + ((time - last) * PER_SECOND) / 1000);
    last = time;
    if (left < 1) throw new HostError("RateLimitHit", "Too many requests");
    left--;
  };
}
