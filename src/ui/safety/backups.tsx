import { ClipboardCopy, Download, Upload } from "lucide-preact";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { Button, Item, Section, tellFailure } from "../kit";
import { useLink, useTopic } from "../link/hooks";
import { ago } from "./ago";
import { CopyableText, download, RestoreDialog } from "./files";

/** One line for any menu: the GM's backup in a single tap, with the age of the last. */
export function DownloadBackup(): VNode {
  const link = useLink();
  const last = useTopic("safety")?.lastBackup;
  const save = async (): Promise<void> => download("gambeson-campaign", await link.request("exportCampaign"));
  return (
    <Item
      icon={Download}
      detail={last ? `Last downloaded ${ago(last)}` : "Never downloaded"}
      onClick={() => save().catch(tellFailure)}
    >
      Download a backup
    </Item>
  );
}

/** Two lines for a Being's menu. */
export function ExportBeing({ being, name }: { being: string; name: string }): VNode {
  const link = useLink();
  const [text, setText] = useState<string>();
  const exported = (use: (text: string) => void) => () =>
    link.request("exportBeing", { being }).then(use, tellFailure);
  return (
    <>
      <Item icon={Download} onClick={exported((file) => download(name, file))}>
        Download as a file
      </Item>
      <Item icon={ClipboardCopy} onClick={exported(setText)}>
        Copy as text
      </Item>
      {text && <CopyableText title={name} text={text} onClose={() => setText(undefined)} />}
    </>
  );
}

export function RestoreCampaign({ replaces }: { replaces: boolean }): VNode {
  const link = useLink();
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon={Upload} onClick={() => setOpen(true)}>
        Restore a backup
      </Button>
      {open && (
        <RestoreDialog
          title="Restore a backup"
          explanation={
            replaces
              ? "Everyone moves to the backup. The present campaign is kept, and you can go back to it here."
              : "The backup becomes this room's campaign."
          }
          restore={(text) => link.request("restoreCampaign", { text })}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}

export function CampaignBackups(): VNode {
  const link = useLink();
  const [text, setText] = useState<string>();
  return (
    <Section title="Backup">
      <DownloadBackup />
      <Item
        icon={ClipboardCopy}
        detail="If downloads are blocked"
        onClick={() => link.request("exportCampaign").then(setText, tellFailure)}
      >
        Copy the backup as text
      </Item>
      <div class="padded">
        <RestoreCampaign replaces />
      </div>
      {text && <CopyableText title="Backup" text={text} onClose={() => setText(undefined)} />}
    </Section>
  );
}

export function BeingBackups(): VNode {
  const link = useLink();
  const [open, setOpen] = useState(false);
  const restore = async (text: string): Promise<void> =>
    link.request("openSheet", { being: await link.request("restoreBeing", { text }) });
  return (
    <Section title="One Being">
      <div class="stack padded">
        <p class="muted">Download a Being from its menu in Party. Restoring one adds it beside the others.</p>
        <div>
          <Button icon={Upload} onClick={() => setOpen(true)}>
            Restore a Being
          </Button>
        </div>
      </div>
      {open && (
        <RestoreDialog
          title="Restore a Being"
          explanation="It arrives with its wounds and reminders, moved to this room's clock."
          restore={restore}
          onClose={() => setOpen(false)}
        />
      )}
    </Section>
  );
}
