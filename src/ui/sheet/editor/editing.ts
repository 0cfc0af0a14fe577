import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { References } from "../../../play/being/views/entry";
import type { Option } from "../../../play/core/form";
import type { Entry } from "../../../rules/schema/entry";
import type { Done } from "../../kit";
import type { ListSpec, Options, Spec, SpecOf } from "./specs";

/** One member of a list, opened as a page of the editor. */
export type Page = { list: Spec & ListSpec; path: string };

type OpenEditor = {
  entry: Entry;
  references: References;
  disabled: boolean;
  change: (changes: Record<string, unknown>) => Promise<Done | undefined>;
  open: (page: Page) => void;
};

export const EditorContext = createContext<OpenEditor | undefined>(undefined);

export function useEditor(): OpenEditor & { optionsOf: (options: Options) => Option[] } {
  const editor = useContext(EditorContext);
  if (!editor) throw new Error("This field is outside an editor.");
  return {
    ...editor,
    optionsOf: (options) => (typeof options === "string" ? editor.references[options] : options),
  };
}

/** What every kind of field is given. */
export type FieldProps<Ask extends Spec["ask"], Value> = {
  spec: SpecOf<Ask>;
  path: string;
  label: string;
  hint?: string;
  disabled: boolean;
  value: Value;
  onChange: (value: unknown) => Promise<Done | undefined>;
};
