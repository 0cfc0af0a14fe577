import { addEntry, addFromLibrary } from "../../src/play/being/add";
import { editEntry } from "../../src/play/being/edit";
import { createBeing } from "../../src/play/being/lifecycle";
import type { Entry, EntryOf } from "../../src/rules/schema/entry";
import { newTable, type Seat } from "../support/table";

type Blank = Parameters<typeof addEntry.call>[0]["types"][number];

/** A new Being, with short ways to work on its sheet as its maker. */
export function sheetOf(seat: Seat, name: string, from?: string) {
  const being = seat.press(createBeing.call({ name, from })).made.being;
  const editing = (entry: string, changes: Record<string, unknown>) =>
    editEntry.call({ being, entry, changes });
  return {
    being,
    editing,
    edit: (entry: string, changes: Record<string, unknown>) => seat.press(editing(entry, changes)),
    add: (key: string) => seat.press(addFromLibrary.call({ being, key })).made.entry!,
    blank: (type: Blank, name: string, kind?: string) =>
      seat.press(addEntry.call({ being, types: [type], name, kind })).made.entry!,
    get: <Type extends Entry["type"]>(_type: Type, id: string) =>
      seat.being(being).entries.get(id) as EntryOf<Type>,
    coded: (code: string) =>
      [...seat.being(being).entries.values()].find((entry) => "code" in entry && entry.code === code)!.id,
  };
}

/** Ann plays Aldith, who is Basic Folk; Ben plays nobody. */
export function folk() {
  const table = newTable();
  const [ann, ben] = [table.player("Ann"), table.player("Ben")];
  return { table, gm: table.gm, ann, ben, ...sheetOf(ann, "Aldith") };
}
