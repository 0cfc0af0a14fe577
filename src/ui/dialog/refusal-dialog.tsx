import type { VNode } from "preact";
import { keyOf, Modal } from "../kit";
import type { Pressable, Question } from "../kit/press";
import { AnswerButton } from "./answer-button";

export const Instead = ({
  offers,
  answer,
}: {
  offers: Pressable[];
  answer: (offer: Pressable) => void;
}): VNode => (
  <>
    {offers.map((offer) => (
      <AnswerButton key={keyOf(offer)} onAnswer={() => answer(offer)}>
        <span>
          {offer.label} {offer.detail && <small>{offer.detail}</small>}
        </span>
      </AnswerButton>
    ))}
  </>
);

export const RefusalDialog = ({ refusal, answer }: Extract<Question, { ask: "refusal" }>): VNode => (
  <Modal
    title="Not done"
    onClose={() => answer()}
    footer={
      <>
        <Instead offers={refusal.instead} answer={answer} />
        <AnswerButton primary autofocus onAnswer={() => answer()}>
          OK
        </AnswerButton>
      </>
    }
  >
    <p class="padded" role="alert">
      {refusal.refused}
    </p>
  </Modal>
);
