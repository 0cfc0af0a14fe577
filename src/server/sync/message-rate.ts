import type { Limits } from "../limits";

/** A token bucket. Times are in milliseconds. */
export class MessageRate {
  private allowance: number;

  constructor(
    private readonly limits: Limits,
    private lastAt: number,
  ) {
    this.allowance = limits.messageBurst;
  }

  allows(now: number): boolean {
    const { messagesPerSecond, messageBurst } = this.limits;
    const earned = ((now - this.lastAt) / 1000) * messagesPerSecond;
    this.allowance = Math.min(messageBurst, this.allowance + earned) - 1;
    this.lastAt = now;
    return this.allowance >= 0;
  }
}
