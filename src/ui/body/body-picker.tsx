import "./body.css";
import type { VNode } from "preact";
import type { Field } from "../../play/core/form";
import { useTopic } from "../link/hooks";
import { Diagram } from "./diagram";
import { HumanFigure, isHuman } from "./human-figure";

type Props = { field: Extract<Field, { ask: "body" }>; onChange: (code: string) => void };

/** Goes beside the field's list, which has the same choices and any that are no place on the body. */
export function BodyPicker({ field, onChange }: Props): VNode | null {
  const { being, pick, value, options, odds, disabled } = field;
  const zones = useTopic("bodyMap", { being });
  if (!zones?.length) return null;
  const Body = isHuman(zones) ? HumanFigure : Diagram;
  const among = disabled ? [] : options.map((option) => option.value);
  return (
    <div class="body-map picker">
      <Body zones={zones} pick={pick} picked={value} among={among} odds={odds} onPick={onChange} />
    </div>
  );
}
