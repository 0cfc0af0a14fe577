import "./printable.css";
import { ArrowLeft, Printer } from "lucide-preact";
import type { VNode } from "preact";
import type { SheetHeader } from "../../play/being/views/header";
import { Bar, Button, IconButton, Screen } from "../kit";
import { useSheet } from "./context";
import { Editable } from "./editable";
import { TABS } from "./tab-list";
import { Vitals } from "./vitals";

const PAGES = ["profile", "skills", "combat", "gear", "health", "mystical", "effects", "facade"].flatMap(
  (id) => TABS.filter((tab) => tab.id === id),
);

/** The tabs one after another, as anyone but an owner sees them. */
export function Printable({ header, onClose }: { header: SheetHeader; onClose: () => void }): VNode {
  const bar = (
    <Bar title={header.name} lead={<IconButton icon={ArrowLeft} label="Back" onClick={onClose} />}>
      <Button quiet icon={Printer} onClick={() => print()}>
        Print
      </Button>
    </Bar>
  );
  return (
    <Editable being={useSheet().being} editable={false}>
      <Screen header={bar}>
        <div class="printable">
          {header.vitals && <Vitals vitals={header.vitals} />}
          {PAGES.map(({ id, label, Body }) => (
            <section key={id}>
              <h2 class="tab-title">{label}</h2>
              <Body />
            </section>
          ))}
        </div>
      </Screen>
    </Editable>
  );
}
