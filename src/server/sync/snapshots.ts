import type { Context } from "../context";
import { NO_ROWS } from "../storage/store";
import { compacted } from "./compaction";

/**
 * Keeps a document as it stood at the end of the last day it changed. Until the next write the document
 * is its own snapshot, so this runs just before that write, or when somebody asks for the list.
 */
export async function snapshotIfDue(id: string, context: Context): Promise<void> {
  const { store, limits, quotas, today, log } = context;
  const { day } = await store.read(id, NO_ROWS);
  if (day === "" || day >= today() || (await store.snapshots(id))[0]?.day === day) return;
  const stored = await store.read(id, 0);
  if (stored.day !== day) return;
  const { data } = compacted(id, stored.rows, context);
  if (quotas.take(data.length)) return log.warn({ document: id, day }, "No room for a snapshot");
  // The write that is waiting may fit on a disk where the snapshot does not.
  await store
    .addSnapshot(id, day, data, limits.snapshotsPerDocument)
    .catch((err: unknown) => log.error({ err, document: id, day }, "Could not store a snapshot"));
}
