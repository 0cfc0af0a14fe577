import type { VNode } from "preact";
import { useId } from "preact/hooks";
import { Labelled } from "./fields";

type Props = {
  label: string;
  value: string;
  onChange: (value: string) => void;
  rows?: number;
  masked?: boolean;
};

/** For passphrases, codes and pasted files, which must not be trimmed, corrected or cut short. */
export function VerbatimField({ label, value, onChange, rows, masked }: Props): VNode {
  const id = useId();
  const control = {
    id,
    value,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
    onInput: (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value),
  } as const;
  return (
    <Labelled id={id} label={label}>
      {rows ? (
        <textarea rows={rows} {...control} />
      ) : masked ? (
        <input type="password" {...control} />
      ) : (
        <input type="text" {...control} />
      )}
    </Labelled>
  );
}
