import * as z from "zod/mini";
import { levelName } from "../../rules/tests/success-test";
import { cardKind, type Card } from "../core/card";
import { amendable } from "./amendable";
import { rollBlocks, rolledSchema, scoreOf, successValueShown, toneOf } from "./rolled";

const testData = z.object({
  rolled: rolledSchema,
  /** A success value test. */
  valued: z.optional(z.boolean()),
  /** The button whose press hands this test over to another card. */
  takenBy: z.optional(z.string()),
});

export const testKind = cardKind("test", testData);

/** The result of one test from which nothing follows, with Fate and the GM's correction. */
export function testCard(
  data: z.output<typeof testData>,
  shown: Pick<Card, "title" | "actor" | "target" | "visibility">,
): Card {
  const { rolled } = data;
  const { level } = scoreOf(rolled);
  return testKind.card(data, {
    ...shown,
    tone: toneOf(level),
    ...(data.valued
      ? successValueShown(rolled)
      : { headline: levelName(level, rolled.test.basic), blocks: rollBlocks(rolled) }),
  });
}

export const testResponder = amendable(testKind, {
  tests: ({ data }, scope) => (data.takenBy && scope.pressed(data.takenBy) ? [] : [data.rolled]),
  repost: ({ data, title, actor, target }, tests) =>
    tests.map((rolled) => testCard({ ...data, rolled }, { title, actor, target })),
});
