import { Lock } from "lucide-preact";
import type { VNode } from "preact";
import { Empty, PressList } from "../../kit";
import { useTopic } from "../../link/hooks";
import { useSheet } from "../context";

export function ActionsTab(): VNode {
  const { being, editable } = useSheet();
  const actions = useTopic("actions", { beings: [being] })?.filter(({ refused }) => editable || !refused);
  if (actions?.length === 0)
    return <Empty icon={Lock} title="No actions" text="They are for this Being's owners." />;
  return (
    <>
      <PressList buttons={actions} />
      <p class="padded secondary">Hold a finger on an action, or Shift-click it, to skip its dialog.</p>
    </>
  );
}
