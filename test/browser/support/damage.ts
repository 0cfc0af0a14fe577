import { records } from "../../../src/campaign/documents/format";
import type { Table } from "../../support/table";

/** Adds a press that no release can read. */
export function withBadRecord(table: Table): Table {
  table.hub.settle(() => records(table.gm.session.campaign.table.doc, "presses").set("torn", "{ half a rec"));
  return table;
}
