import "../sheet/sheet.css";
import { Hammer } from "lucide-preact";
import type { VNode } from "preact";
import { GEAR_TYPES } from "../../rules/terms";
import { Empty, SlideOver } from "../kit";
import { useTopic } from "../link/hooks";
import { Editable } from "../sheet/editable";
import { EntryRow, Groups } from "../sheet/rows";
import { AddButton } from "../sheet/toolbar";
import type { ItemTypes } from "./item-picker";

const TYPES: ItemTypes = [
  ...GEAR_TYPES,
  "skill",
  "attribute",
  "mystery",
  "ability",
  "affiliation",
  "affliction",
  "trauma",
];

const Shelved = ({ row }: { row: { id: string; type: string; name: string; note: string } }): VNode => (
  <EntryRow row={row} detail={row.note} />
);

export function Shelf({ onClose }: { onClose: () => void }): VNode | null {
  const shelf = useTopic("shelf");
  if (!shelf) return null;
  return (
    <Editable being={shelf.being} editable shelved>
      <SlideOver
        title="Home-made items"
        onClose={onClose}
        action={<AddButton what="an item" types={TYPES} />}
      >
        <Groups rows={shelf.items} as={Shelved} by="type" groups={TYPES} />
        {shelf.items.length === 0 && (
          <Empty
            icon={Hammer}
            title="Nothing home-made yet"
            text="Make an item from a blank or from a stock one. Everyone then finds it in the library."
          />
        )}
      </SlideOver>
    </Editable>
  );
}
