import { Check, Copy } from "lucide-preact";
import type { VNode } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { Button } from "./buttons";

/** A text to take away. It is shown as well, since a frame may be denied the clipboard. */
export function CopyText({
  label,
  text,
  action = "Copy",
  rows = 3,
}: {
  label: string;
  text: string;
  action?: string;
  rows?: number;
}): VNode {
  const id = useId();
  const area = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState<boolean>();

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      area.current?.select();
      setCopied(false);
    }
  }

  return (
    <div class="field">
      <label for={id}>{label}</label>
      <textarea ref={area} id={id} readOnly rows={rows} value={text} />
      <Button icon={copied ? Check : Copy} onClick={copy}>
        {copied ? "Copied" : action}
      </Button>
      <p class="secondary" role="status">
        {copied === false &&
          "This browser keeps the clipboard to itself. The text is selected: copy it from there."}
      </p>
    </div>
  );
}
