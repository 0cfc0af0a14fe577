import * as Y from "yjs";
import { documentId } from "../../protocol/keys";
import { FORMAT, readMeta, writeMeta } from "../documents/format";
import { gmKeyFrom, newKeys, type Keys } from "../documents/keys";
import type { Session } from "../session";
import { fromBackup, toBackup, type Backup, type Whole } from "./backup";
import { channelsOf, copiesOf, gather, listOf, until, visit } from "./gather";
import { migrate, type Migration } from "./migrations";
import { seal } from "./passphrase";
import { NOTE_VERSION, type RoomNote } from "./room-note";

/** What keeps players from the GM key: nothing, or a secret that the room holds only sealed. */
type Lock = { secret: string; sealed: string } | undefined;

/** The keys of the room's campaign, if it has one that this GM can open. */
export function presentKeys({ note, keyring }: Session): Required<Keys> | undefined {
  const gm = typeof note.value === "string" ? undefined : keyring.gmKey(note.value);
  return gm && typeof note.value !== "string" ? { table: note.value.table, gm } : undefined;
}

function presentLock({ note: { value: note }, keyring }: Session): Lock {
  const secret = typeof note === "string" ? undefined : keyring.secretOf(note);
  return typeof note !== "string" && note.sealed && secret ? { secret, sealed: note.sealed } : undefined;
}

/**
 * Changing keys, restoring and upgrading are one thing: store new documents, point the room at them, and only then
 * retire the old ones, which stay readable. Whatever fails on the way, the room points at a whole campaign.
 */
async function replace(
  session: Session,
  docs: Whole<Y.Doc>,
  how: { copied: boolean; lock: Lock; format: number },
): Promise<void> {
  const old = presentKeys(session);
  const { table, gm } = session.campaign;
  const fresh = newKeys();
  const keys = { table: fresh.table, gm: how.lock ? gmKeyFrom(how.lock.secret, fresh.table) : fresh.gm };

  writeMeta(docs.table, "format", how.format);
  if (old && gm) {
    const before = [{ id: documentId(old.table), copied: true }, ...(readMeta(table.doc, "replaces") ?? [])];
    writeMeta(
      docs.table,
      "replaces",
      before.map(({ id, copied }) => ({ id, copied: copied && how.copied })),
    );
    writeMeta(docs.gm, "earlier", [{ ...old, retired: Date.now() }, ...(readMeta(gm.doc, "earlier") ?? [])]);
  }
  await visit(session, keys.table, async (documents) => {
    const channels = listOf(channelsOf(documents, keys.gm, Object.keys(docs.volumes)));
    for (const [index, doc] of listOf(docs).entries()) {
      const channel = channels[index];
      if (channel) Y.applyUpdate(channel.doc, Y.encodeStateAsUpdate(doc));
    }
    await until(channels, ({ state }) => state.value === "saved");
  });

  const note: RoomNote = {
    v: NOTE_VERSION,
    server: session.host.server,
    table: keys.table,
    ...(how.lock ? { sealed: how.lock.sealed } : { gm: keys.gm }),
  };
  session.keyring.remember(note, { secret: how.lock?.secret });
  await session.host.writeRoom(note);

  if (!old) return;
  await visit(session, old.table, async (documents) => {
    const used = listOf(await gather(documents, old.gm)).filter(({ doc }) => doc.store.clients.size > 0);
    for (const channel of used) channel.retire();
    await until(used, ({ retired }) => retired.value);
  });
}

export function restore(session: Session, backup: Backup, migrations?: Migration[]): Promise<void> {
  const current = migrate(backup, migrations);
  return replace(session, fromBackup(current), {
    copied: false,
    lock: presentLock(session),
    format: current.format,
  });
}

async function presentDocuments(session: Session): Promise<Whole<Y.Doc>> {
  const { documents, gmKey } = session.opened();
  if (!gmKey) throw new Error("Only the GM can read the whole campaign.");
  return copiesOf(await gather(documents, gmKey));
}

export const backupOf = (docs: Whole<Y.Doc>): Backup =>
  toBackup(docs, readMeta(docs.table, "format") ?? FORMAT);

export async function upgradeCampaign(session: Session, migrations?: Migration[]): Promise<void> {
  await restore(session, backupOf(await presentDocuments(session)), migrations);
}

export async function changeKeys(session: Session, passphrase: string): Promise<void> {
  const secret = newKeys().gm;
  const lock = passphrase.trim() ? { secret, sealed: await seal(secret, passphrase) } : undefined;
  await replace(session, await presentDocuments(session), { copied: true, lock, format: FORMAT });
}
