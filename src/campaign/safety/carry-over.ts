import type { Campaign } from "../campaign";
import type { Documents } from "../documents/documents";
import type { Session } from "../session";

export function carryOver(_session: Session, _campaign: Campaign, before: Documents | undefined): void {
  before?.close();
}
