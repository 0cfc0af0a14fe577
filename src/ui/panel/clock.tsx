import type { VNode } from "preact";
import { dateText } from "../../rules/time";
import { useTopic } from "../link/hooks";

export function Clock(): VNode {
  const now = useTopic("now");
  const [, date, time] = /(.*) (.*)/.exec(now === undefined ? "" : dateText(now)) ?? [];
  return (
    <p class="clock">
      <strong>{date}</strong> <span class="secondary">{time}</span>
    </p>
  );
}
