import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Modal } from "../kit";
import type { Question } from "../kit/press";
import { readFace } from "../kit/reading";
import { AnswerButton } from "./answer-button";

export function DieDialog({ die: { sides, label }, answer }: Extract<Question, { ask: "die" }>): VNode {
  const [typed, setTyped] = useState("");
  const [wants, setWants] = useState<string>();

  function enter(): void {
    const reading = readFace(typed, sides);
    setWants("wants" in reading ? reading.wants : undefined);
    if ("wants" in reading) return;
    setTyped("");
    answer(reading.value);
  }

  return (
    <Modal
      title={`${label}: roll a d${sides}`}
      onClose={() => answer()}
      footer={
        <AnswerButton primary onAnswer={enter}>
          Enter
        </AnswerButton>
      }
    >
      <form
        class="field padded"
        onSubmit={(event) => {
          event.preventDefault();
          enter();
        }}
      >
        <label for="face">Number rolled{sides === 100 && " (00 is 100)"}</label>
        <input
          id="face"
          class="face"
          type="text"
          inputMode="numeric"
          autocomplete="off"
          autofocus
          value={typed}
          aria-invalid={wants !== undefined}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        {wants && (
          <p class="complaint" role="alert">
            {wants}
          </p>
        )}
      </form>
    </Modal>
  );
}
