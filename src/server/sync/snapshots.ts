import type { Context } from "../context";
import { compacted } from "./rows";

/**
 * Keeps a document as it stood at the end of the last day it changed. Until the next write the document
 * is its own snapshot, so this runs just before that write, or when somebody asks for the list.
 */
export async function snapshotIfDue(id: string, { store, limits, quotas, today }: Context): Promise<void> {
  const { day } = await store.read(id, Number.MAX_SAFE_INTEGER);
  if (day === "" || day >= today() || (await store.snapshots(id))[0]?.day === day) return;
  const stored = await store.read(id, 0);
  if (stored.day !== day) return;
  const { data } = compacted(stored.rows, () => {});
  if (!quotas.take(data.length)) await store.addSnapshot(id, day, data, limits.snapshotsPerDocument);
}
