import type { VNode } from "preact";
import { PressButton } from "../kit";
import { useTopic } from "../link/hooks";
import "./encounter.css";

export function TurnBar(): VNode | null {
  const turn = useTopic("turn");
  if (!turn) return null;
  const { end } = turn;
  return (
    <div class="turn-bar">
      <p class="grow" role="status">
        <b>{turn.label}</b> <span class="secondary">Round {turn.round}</span>
      </p>
      {end && (
        <PressButton button={{ ...end, primary: turn.mine }}>
          {end.label} <kbd aria-hidden="true">N</kbd>
        </PressButton>
      )}
    </div>
  );
}
