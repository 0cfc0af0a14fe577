import { expect, test } from "vitest";
import { DEFAULT_LIMITS } from "../../src/server/limits";
import { MessageRate } from "../../src/server/sync/message-rate";

/** The second in which a steady sender is first refused, within an hour. */
function refusedAt(perSecond: number): number | undefined {
  const rate = new MessageRate(DEFAULT_LIMITS, 0);
  for (let sent = 0; sent < 3600 * perSecond; sent++) {
    if (!rate.allows((sent / perSecond) * 1000)) return Math.round(sent / perSecond);
  }
  return undefined;
}

test.each([
  [200, undefined],
  [201, 1999],
  [400, 10],
])("a connection that sends %i messages a second is refused at second %s", (perSecond, second) => {
  expect(refusedAt(perSecond)).toBe(second);
});

test("silence earns no more than one burst", () => {
  const rate = new MessageRate(DEFAULT_LIMITS, 0);
  const allowed = Array.from({ length: 3000 }, () => rate.allows(3_600_000)).filter(Boolean);
  expect(allowed).toHaveLength(DEFAULT_LIMITS.messageBurst);
});
