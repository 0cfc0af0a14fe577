import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { Button, Modal, tellFailure } from "../kit";

type Props = { label: string; title: string; deed: () => Promise<unknown>; children: ComponentChildren };

/** A button that asks first, and keeps its question open until the server has done the deed. */
export function Confirm({ label, title, deed, children }: Props): VNode {
  const [step, setStep] = useState<"closed" | "asking" | "busy">("closed");
  const confirm = (): void => {
    setStep("busy");
    deed().then(
      () => setStep("closed"),
      (error: unknown) => (setStep("asking"), tellFailure(error)),
    );
  };
  return (
    <>
      <Button onClick={() => setStep("asking")}>{label}</Button>
      {step !== "closed" && (
        <Modal
          title={title}
          onClose={() => setStep("closed")}
          footer={
            <Button primary disabled={step === "busy"} onClick={confirm}>
              {step === "busy" ? "Working…" : label}
            </Button>
          }
        >
          <div class="stack padded">{children}</div>
        </Modal>
      )}
    </>
  );
}
