import type { ComponentProps, VNode } from "preact";
import { Button } from "../kit";
import { acceptTap, settling } from "../kit/double-tap";

type Props = Omit<ComponentProps<typeof Button>, "onClick"> & { onAnswer: () => void };

/** A dialog's button. It may open under a finger, so it ignores the rest of a double tap. */
export const AnswerButton = ({ onAnswer, ...props }: Props): VNode => (
  <Button {...props} aria-disabled={settling} onClick={() => acceptTap() && onAnswer()} />
);
