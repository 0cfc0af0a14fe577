import { batch } from "@preact/signals-core";
import * as Y from "yjs";
import { documentId } from "../../protocol/keys";
import type { Campaign } from "../campaign";
import { Documents } from "../documents/documents";
import { readMeta, records } from "../documents/format";
import { once } from "../documents/tracking";
import { pressOfCard } from "../ledger/cards";
import { decodePress, inStampOrder } from "../ledger/press";
import type { Channel } from "../network/channel";
import type { Session } from "../session";

/** The user's unsent presses that still make sense in a restored campaign: those whose parents are there. */
function fitting(campaign: Campaign, old: Channel): string[] {
  const unsent = old.unsent("presses").flatMap((id) => {
    const header = decodePress(records(old.doc, "presses").get(id))?.header;
    return header?.by === campaign.scope.viewer.id && !campaign.ledger.press(id) ? [{ ...header, id }] : [];
  });
  const fits = new Set<string>();
  for (const { id, parent } of unsent.sort(inStampOrder)) {
    if (!parent || fits.has(parent) || campaign.ledger.press(parent)) fits.add(id);
  }
  return [...fits];
}

function copyPresses(from: Y.Doc, to: Y.Doc, ids: string[]): void {
  to.transact(() => {
    for (const [id, press] of records(from, "presses"))
      if (ids.includes(id)) records(to, "presses").set(id, press);
    for (const [id, card] of records(from, "cards"))
      if (ids.includes(pressOfCard(id))) records(to, "cards").set(id, card);
  });
}

const mergeAll = (from: Y.Doc, to: Y.Doc): void =>
  Y.applyUpdate(to, Y.encodeStateAsUpdate(from, Y.encodeStateVector(to)));

/**
 * When new documents take over, whatever this device still holds for the old ones goes on to them. After a change
 * of keys the new are exact copies, so everything merges; after a restore, only the user's unsent presses do.
 */
export function carryOver(session: Session, campaign: Campaign, open: Documents | undefined): void {
  const { table, gm } = campaign;
  once(
    () => table.reached.value && (gm?.reached.value ?? true),
    () => {
      const replaced = readMeta(table.doc, "replaces") ?? [];
      let inUse = false;
      for (const { note, seen, carried } of session.keyring.campaigns.value) {
        const lineage = replaced.find(({ id }) => id === documentId(note.table));
        if (carried || !lineage) continue;
        const old = open?.key === note.table ? open : new Documents(note.table, session.open);
        inUse ||= old === open;
        const oldGmKey = gm && session.keyring.gmKey(note);
        const oldGm = oldGmKey ? old.channel(oldGmKey) : undefined;

        once(
          () => old.table.reached.value && (oldGm?.reached.value ?? true),
          () => {
            const ids = lineage.copied ? old.table.unsent("presses") : fitting(campaign, old.table);
            const carry = (from: Y.Doc, to: Y.Doc): void =>
              lineage.copied ? mergeAll(from, to) : copyPresses(from, to, ids);
            batch(() =>
              campaign.marks.follow(ids, () => {
                if (gm && oldGm) carry(oldGm.doc, gm.doc);
                carry(old.table.doc, table.doc);
              }),
            );
            old.close();
            campaign.whenSaved(() => session.keyring.remember(note, { seen, carried: true }));
          },
        );
      }
      if (!inUse) open?.close();
    },
  );
}
