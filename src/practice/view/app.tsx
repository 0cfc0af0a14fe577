import { useSignal } from "@preact/signals";
import { BoxSelect, Ellipsis, Plus, Scan, Settings as Cog, Users } from "lucide-preact";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Gestures } from "../map/gestures";
import type { Picture } from "../room/seed";
import type { Table } from "../table";
import { addToken } from "../token-commands";
import { Actions } from "./actions";
import { Dialog } from "./dialog";
import { MapView } from "./map-view";
import { Pictures } from "./pictures";
import { Seats } from "./seats";
import { Settings } from "./settings";
import { Surfaces } from "./surfaces";
import { TokenMenu } from "./token-menu";
import { Tool } from "./tool";

type Props = { table: Table; gestures: Gestures; pictures: Picture[] };

function MapTools({ table, gestures, onAdd }: Omit<Props, "pictures"> & { onAdd: () => void }): VNode {
  const { selectingMany } = gestures;
  function openMenu({ currentTarget }: MouseEvent): void {
    table.surfaces.menuAt.value = (currentTarget as Element).getBoundingClientRect();
  }
  return (
    <div class="paper bar map-tools" role="toolbar" aria-label="Map tools">
      {table.selected.value.length > 0 && <Tool icon={Ellipsis} label="Menu" worded onClick={openMenu} />}
      {table.may("CREATE", { layer: "CHARACTER", createdUserId: table.player.value.id }) && (
        <Tool icon={Plus} label="Add a token" onClick={onAdd} />
      )}
      <Tool
        icon={BoxSelect}
        label="Select several"
        pressed={selectingMany.value}
        onClick={() => (selectingMany.value = !selectingMany.value)}
      />
      <Tool icon={Scan} label="Show all tokens" onClick={() => table.showAll()} />
    </div>
  );
}

export function App({ table, gestures, pictures }: Props): VNode {
  const dialog = useSignal<"Seats" | "Table settings" | "Add a token" | undefined>(undefined);
  const close = (): void => void (dialog.value = undefined);
  function add(picture: Picture): void {
    addToken(table, picture);
    close();
  }
  const menuAt = table.surfaces.menuAt.value;
  const menuFound = useRef(false);
  menuFound.current ||= menuAt !== undefined;
  const { name, color } = table.seat.value;
  return (
    <main>
      {table.sceneReady.value ? (
        <>
          <MapView table={table} gestures={gestures} />
          {!menuFound.current && (
            <p class="paper hint">
              Right-click a token, or hold a finger on it, for its menu. Open another seat to play both sides.
            </p>
          )}
          <MapTools table={table} gestures={gestures} onAdd={() => (dialog.value = "Add a token")} />
        </>
      ) : (
        <p class="blank">
          {table.room.scene.value
            ? "Opening the scene…"
            : "No scene is open. A GM can open one in the table's settings."}
        </p>
      )}
      <Actions table={table} />
      <header class="paper bar room">
        <h1 class="wide">Practice table</h1>
        <span class="dot" style={{ background: color }} />
        <span class="who">{name}</span>
        <Tool icon={Users} label="Seats" worded onClick={() => (dialog.value = "Seats")} />
        <Tool icon={Cog} label="Table settings" onClick={() => (dialog.value = "Table settings")} />
      </header>
      <Surfaces table={table} />
      {menuAt && table.selected.value.length > 0 && <TokenMenu table={table} at={menuAt} />}
      {dialog.value && (
        <Dialog title={dialog.value} onClose={close}>
          {dialog.value === "Seats" && <Seats table={table} />}
          {dialog.value === "Table settings" && <Settings table={table} />}
          {dialog.value === "Add a token" && <Pictures pictures={pictures} onChoose={add} />}
        </Dialog>
      )}
    </main>
  );
}
