import { useSignal } from "@preact/signals";
import { BoxSelect, Ellipsis, Plus, Scan, Settings as Cog, Users } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Gestures } from "../map/gestures";
import { tokenItem, type Picture } from "../room/seed";
import type { Table } from "../table";
import { addToken } from "../token-commands";
import { Dialog } from "./Dialog";
import { MapView } from "./MapView";
import { Seats } from "./Seats";
import { Settings } from "./Settings";
import { Surfaces } from "./Surfaces";
import { TokenMenu } from "./TokenMenu";
import { MaskedIcon, Tool } from "./Tool";

type Props = { table: Table; gestures: Gestures; pictures: Picture[] };

function Actions({ table: { surfaces } }: { table: Table }): JSX.Element {
  const { extensions, openAction } = surfaces;
  return (
    <nav class="paper bar actions" aria-label="Extensions">
      {extensions.value.map((extension) => {
        if (!extension.action) return null;
        const { title, icon, badgeText, badgeBackgroundColor } = extension.action.value;
        const open = openAction.value === extension;
        return (
          <button
            key={extension.address}
            type="button"
            class="tool"
            title={title}
            aria-label={title}
            aria-expanded={open}
            onClick={() => (openAction.value = open ? undefined : extension)}
          >
            <MaskedIcon url={icon} />
            <span class="wide">{title}</span>
            {badgeText && (
              <span class="badge" style={{ background: badgeBackgroundColor }}>
                {badgeText}
              </span>
            )}
          </button>
        );
      })}
    </nav>
  );
}

function MapTools({ table, gestures, onAdd }: Omit<Props, "pictures"> & { onAdd: () => void }): JSX.Element {
  const { selectingMany } = gestures;
  function openMenu({ currentTarget }: MouseEvent): void {
    table.surfaces.menuAt.value = (currentTarget as Element).getBoundingClientRect();
  }
  return (
    <div class="paper bar map-tools" role="toolbar" aria-label="Map tools">
      {table.selected.value.length > 0 && <Tool icon={Ellipsis} label="Menu" worded onClick={openMenu} />}
      {table.may("CREATE", tokenItem({ name: "", url: "" })) && (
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

export function App({ table, gestures, pictures }: Props): JSX.Element {
  const dialog = useSignal<"Seats" | "Table settings" | "Add a token" | undefined>(undefined);
  const close = (): void => void (dialog.value = undefined);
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
          {dialog.value === "Add a token" && (
            <div class="pictures">
              {pictures.map((picture) => (
                <button
                  key={picture.url}
                  type="button"
                  onClick={() => {
                    addToken(table, picture);
                    close();
                  }}
                >
                  <img src={picture.url} alt="" />
                  {picture.name}
                </button>
              ))}
            </div>
          )}
        </Dialog>
      )}
    </main>
  );
}
