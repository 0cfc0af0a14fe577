import { FolderOpen } from "lucide-preact";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { Button, CopyText, Modal, tellFailure } from "../kit";

/** A name that every file system takes. */
const fileName = (name: string): string =>
  `${name.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 80)}-${new Date().toISOString().slice(0, 10)}.json`;

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: fileName(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** For hosts that block downloads, and for codes. */
export const CopyableText = ({
  title,
  text,
  onClose,
}: {
  title: string;
  text: string;
  onClose: () => void;
}): VNode => (
  <Modal title={title} onClose={onClose}>
    <div class="padded">
      <CopyText label="Keep this somewhere safe" text={text} rows={6} />
    </div>
  </Modal>
);

type RestoreProps = {
  title: string;
  explanation: string;
  restore: (text: string) => Promise<unknown>;
  onClose: () => void;
};

/** Takes a backup as a file or as pasted text, and keeps it on show if it is refused. */
export function RestoreDialog({ title, explanation, restore, onClose }: RestoreProps): VNode {
  const picker = useRef<HTMLInputElement>(null);
  const [file, setFile] = useState<File>();
  const [pasted, setPasted] = useState("");
  const [busy, setBusy] = useState(false);
  const confirm = async (): Promise<void> => {
    setBusy(true);
    await restore(file ? await file.text() : pasted).finally(() => setBusy(false));
    onClose();
  };
  return (
    <Modal
      title={title}
      onClose={onClose}
      footer={
        <Button primary disabled={busy || (!file && !pasted)} onClick={() => confirm().catch(tellFailure)}>
          {busy ? "Restoring…" : "Restore"}
        </Button>
      }
    >
      <div class="stack padded">
        <p class="muted">{explanation}</p>
        <input
          ref={picker}
          type="file"
          hidden
          aria-label="Backup file"
          onChange={({ currentTarget }) => setFile(currentTarget.files?.[0])}
        />
        <Button icon={FolderOpen} onClick={() => picker.current?.click()}>
          {file ? file.name : "Choose a file"}
        </Button>
        {!file && (
          <label class="field">
            Or paste its text
            <textarea
              rows={3}
              value={pasted}
              onInput={({ currentTarget }) => setPasted(currentTarget.value)}
            />
          </label>
        )}
      </div>
    </Modal>
  );
}
