import type { VNode } from "preact";
import type { NextTest } from "../../../play/trauma/views/next-test";
import { PressButton } from "../../kit";

export const NextTestLine = ({
  test: { name, when, date, state, post, remind },
}: {
  test: NextTest;
}): VNode => (
  <div class="cluster">
    <p class="next-line">
      {name}: <span class={state === "due" ? "waiting" : undefined}>{when}</span>{" "}
      <span class="secondary next-test">{state === "unset" ? "No reminder is set" : date}</span>
    </p>
    {remind && (
      <PressButton look="chip" button={remind} label={`Remind: ${name}`}>
        Remind
      </PressButton>
    )}
    {post && (
      <PressButton look="chip" button={post} label={post.label}>
        Post
      </PressButton>
    )}
  </div>
);
