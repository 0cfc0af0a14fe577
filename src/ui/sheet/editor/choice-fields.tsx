import { X } from "lucide-preact";
import type { VNode } from "preact";
import type { Option } from "../../../play/core/form";
import { basisText, parseBasis } from "../../../rules/being/skill-base";
import { ChipButton, Fold, IconButton, NumberField, SelectField, TextField } from "../../kit";
import { useEditor, type FieldProps } from "./editing";

/** A stored code that names nothing on offer still shows, as itself. */
const including = (options: Option[], values: (string | null)[]): Option[] => [
  ...options,
  ...values.flatMap((value) =>
    value && !options.some((option) => option.value === value) ? { value, label: value } : [],
  ),
];

export function Choice({ spec, value, onChange, ...field }: FieldProps<"choice", string | null>): VNode {
  const { none, nothing = null } = spec;
  const options = including(useEditor().optionsOf(spec.options), [value]);
  return (
    <SelectField
      {...field}
      value={value ?? ""}
      options={none ? [{ value: "", label: none }, ...options] : options}
      onChange={(chosen) => onChange(chosen || nothing)}
    />
  );
}

/** More than these are folded away behind a count. */
const FEW = 6;

export function Choices({ spec, label, value, disabled, onChange }: FieldProps<"choices", string[]>): VNode {
  const options = including(useEditor().optionsOf(spec.options), value);
  const chips = (
    <div class="chips">
      {options.map((option) => {
        const lit = value.includes(option.value);
        const toggled = lit ? value.filter((each) => each !== option.value) : [...value, option.value];
        return (
          <ChipButton key={option.value} lit={lit} disabled={disabled} onClick={() => onChange(toggled)}>
            {option.label}
          </ChipButton>
        );
      })}
    </div>
  );
  if (options.length > FEW) return <Fold title={`${label}: ${value.length || "none"}`}>{chips}</Fold>;
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      {chips}
    </fieldset>
  );
}

export const Codes = ({ value, onChange, ...field }: FieldProps<"codes", string[]>): VNode => (
  <TextField
    {...field}
    value={value.join(", ")}
    onChange={(typed) => onChange(typed.split(/[\s,;]+/).filter(Boolean))}
  />
);

/** One selector for each attribute of the basis, and a spare. An invalid basis shows as its text. */
export function Basis({ value, onChange, ...field }: FieldProps<"basis", string>): VNode {
  const { attributes } = useEditor().references;
  const codes = parseBasis(value);
  if (!codes) {
    return (
      <TextField
        {...field}
        value={value}
        hint="✗ Write it like sb(attr.dex, attr.agl), or clear it."
        onChange={onChange}
      />
    );
  }
  const slots = field.disabled ? codes : [...codes, ""];
  return (
    <fieldset class="field">
      <legend>{field.label}</legend>
      <div class="pairs">
        {slots.map((code, index) => (
          <SelectField
            key={index}
            bare
            label={`Basis attribute ${index + 1}`}
            disabled={field.disabled}
            value={code}
            options={[{ value: "", label: code ? "Remove" : "Add…" }, ...including(attributes, [code])]}
            onChange={(chosen) => onChange(basisText(slots.with(index, chosen).filter(Boolean)))}
          />
        ))}
      </div>
    </fieldset>
  );
}

type Cell = number | true | string;

export function Table({
  spec,
  label,
  value,
  disabled,
  onChange,
}: FieldProps<"table", Record<string, Cell>>): VNode {
  const names = including(spec.names.flatMap(useEditor().optionsOf), Object.keys(value));
  const put = (name: string, cell: Cell | null): unknown =>
    onChange({ ...value, [name]: cell ?? (spec.flags || 0) });
  const remove = (name: string): unknown =>
    onChange(Object.fromEntries(Object.entries(value).filter(([each]) => each !== name)));
  const unused = names.filter((name) => !Object.hasOwn(value, name.value));
  return (
    <fieldset class="field-group">
      <legend>{label}</legend>
      {Object.entries(value).map(([name, cell]) => {
        const shown = names.find((each) => each.value === name)?.label ?? name;
        const field = {
          bare: true,
          label: shown,
          disabled,
          onChange: (next: Cell | null) => put(name, next),
        };
        return (
          <div key={name} class="table-line">
            <span class="grow">{shown}</span>
            {spec.values ? (
              <SelectField {...field} value={String(cell)} options={spec.values} />
            ) : (
              <NumberField
                {...field}
                blank
                fractions
                placeholder="Yes"
                value={typeof cell === "number" ? cell : null}
              />
            )}
            <IconButton icon={X} label={`Remove ${shown}`} disabled={disabled} onClick={() => remove(name)} />
          </div>
        );
      })}
      {!disabled && (
        <SelectField
          key={unused.length}
          bare
          label={`Add to ${label}`}
          value=""
          options={[{ value: "", label: "Add…" }, ...unused]}
          onChange={(name) => put(name, spec.values?.[0]?.value ?? null)}
        />
      )}
    </fieldset>
  );
}
