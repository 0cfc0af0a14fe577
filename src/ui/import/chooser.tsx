import { fromEvent, type FileWithPath } from "file-selector";
import { FileUp, FolderOpen } from "lucide-preact";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Given } from "../../import/files/gather";
import { Button, classes, Fold, tellFailure } from "../kit";

function given(blob: FileWithPath): Given {
  const path = (blob.path ?? blob.name).replace(/^\.?\//, "");
  return { path, blob, inFolder: path.includes("/") };
}

export function Chooser({ gm, onFiles }: { gm: boolean; onFiles: (files: Given[]) => unknown }): VNode {
  const filePicker = useRef<HTMLInputElement>(null);
  const folderPicker = useRef<HTMLInputElement>(null);
  const [over, setOver] = useState(false);
  const [pasted, setPasted] = useState("");

  const take = (event: Event): void => {
    event.preventDefault();
    setOver(false);
    fromEvent(event).then(
      (files) => files.length > 0 && onFiles((files as FileWithPath[]).map(given)),
      tellFailure,
    );
  };
  const hover = (event: DragEvent): void => {
    event.preventDefault();
    setOver(event.type === "dragover");
  };
  const takePasted = (): unknown =>
    onFiles([{ path: "Pasted text", blob: new Blob([pasted]), inFolder: false }]);

  return (
    <div class="stack padded">
      <div
        class={classes("drop-zone stack", over && "over")}
        onDragOver={hover}
        onDragLeave={hover}
        onDrop={take}
      >
        <FileUp />
        <p>
          {gm
            ? "Drop a Foundry export, a note, a folder of notes, or the zip of a whole library."
            : "Drop your character, saved with Export Data in Foundry."}
        </p>
        <div class="cluster">
          <Button primary onClick={() => filePicker.current?.click()}>
            Choose files
          </Button>
          {gm && (
            <Button icon={FolderOpen} onClick={() => folderPicker.current?.click()}>
              Choose a folder
            </Button>
          )}
        </div>
        <p class="secondary">You see what it holds before anything is added.</p>
      </div>
      <input ref={filePicker} hidden type="file" multiple aria-label="Files to import" onChange={take} />
      <input
        ref={folderPicker}
        hidden
        type="file"
        {...{ webkitdirectory: true }}
        aria-label="Folder to import"
        onChange={take}
      />
      <Fold title="Paste instead">
        <div class="stack">
          <label class="field">
            The text of an export or a note
            <textarea
              rows={4}
              value={pasted}
              onInput={({ currentTarget }) => setPasted(currentTarget.value)}
            />
          </label>
          <Button disabled={!pasted} onClick={takePasted}>
            Read it
          </Button>
        </div>
      </Fold>
    </div>
  );
}
