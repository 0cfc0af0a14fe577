import * as Y from "yjs";
import * as z from "zod/mini";
import type { Snapshot } from "../../play/core/link";
import { documentId } from "../../protocol/keys";
import type { Keys } from "../documents/keys";
import type { Session } from "../session";
import type { Whole } from "./backup";
import { copyOf, fetchCampaign } from "./gather";

const daysSchema = z.array(z.object({ day: z.string() }));

async function get({ host }: Session, key: string, path = ""): Promise<Response> {
  const response = await fetch(`${host.server}/snapshots/${documentId(key)}${path}`, {
    headers: { Authorization: `Bearer ${key}` },
  }).catch(() => undefined);
  if (!response?.ok)
    throw new Error(`The server did not give its snapshots (${response?.status ?? "no answer"}).`);
  return response;
}

/** Newest first. */
const daysOf = async (session: Session, key: string): Promise<string[]> =>
  daysSchema.parse(await (await get(session, key)).json()).map(({ day }) => day);

export async function listSnapshots(session: Session, campaigns: Required<Keys>[]): Promise<Snapshot[]> {
  const lists = await Promise.all(
    campaigns.map(async ({ table }) =>
      (await daysOf(session, table)).map((day) => ({ day, campaign: documentId(table) })),
    ),
  );
  return lists.flat();
}

/** A document has a snapshot only for the days on which it changed, so this is the last one up to that day. */
async function asOf(session: Session, key: string, day: string): Promise<Y.Doc | undefined> {
  const last = (await daysOf(session, key)).find((each) => each <= day);
  return last ? copyOf(new Uint8Array(await (await get(session, key, `/${last}`)).arrayBuffer())) : undefined;
}

/** The library and the archived cards come as they are now: neither holds any state of play. */
export async function fetchSnapshot(
  session: Session,
  keys: Required<Keys>,
  day: string,
): Promise<Whole<Y.Doc>> {
  const [now, table, gm] = await Promise.all([
    fetchCampaign(session, keys),
    asOf(session, keys.table, day),
    asOf(session, keys.gm, day),
  ]);
  if (!table) throw new Error(`The server has no snapshot of ${day}.`);
  // The GM's halves count only while their public halves stand, so the newest GM document also serves any day.
  return { ...now, table, gm: gm ?? now.gm };
}
