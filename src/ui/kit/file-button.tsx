import type { ComponentProps, VNode } from "preact";
import { useRef } from "preact/hooks";
import { Button } from "./buttons";

type Props = Omit<ComponentProps<typeof Button>, "onChange"> & {
  /** Names the browser's own picker, which stays hidden. */
  label: string;
  takes: "file" | "files" | "folder";
  onChange: (event: Event & { currentTarget: HTMLInputElement }) => void;
};

export function FileButton({ label, takes, onChange, ...button }: Props): VNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <input
        ref={picker}
        hidden
        type="file"
        aria-label={label}
        multiple={takes === "files"}
        {...{ webkitdirectory: takes === "folder" }}
        onChange={onChange}
      />
      <Button {...button} onClick={() => picker.current?.click()} />
    </>
  );
}
