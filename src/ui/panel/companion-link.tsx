import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { renderSVG } from "uqr";
import { CopyText, Notice, tellFailure } from "../kit";
import { useLink, useTopic } from "../link/hooks";

export function CompanionLink(): VNode | null {
  const link = useLink();
  const status = useTopic("status");
  const [address, setAddress] = useState<string>();
  useEffect(() => void link.request("companionLink").then(setAddress, tellFailure), [link]);
  if (!address) return null;
  return (
    <div class="stack padded">
      <p>Scan this to have your sheet, inbox, log and tracker on your phone, with no map.</p>
      <img
        class="qr"
        alt="QR code of your link"
        src={`data:image/svg+xml,${encodeURIComponent(renderSVG(address, { border: 3 }))}`}
      />
      {status?.loopback && (
        <Notice tone="waiting">This link says localhost, so only this computer can open it.</Notice>
      )}
      <Notice>
        Whoever has this link plays as you, so keep it to yourself.
        {status?.viewer.gm && " It shows only what players see: the GM's Beings stay in Owlbear."}
      </Notice>
      <CopyText label="Your link" action="Copy link" text={address} />
    </div>
  );
}
