import type { GridMeasurement, GridType, Permission } from "@owlbear-rodeo/sdk";
import { Copy, Plus } from "lucide-preact";
import type { VNode } from "preact";
import { install } from "../install";
import type { Table } from "../table";
import { Choice } from "./choice";
import { Tool } from "./tool";

const GRID_TYPES: Record<GridType, string> = {
  SQUARE: "Square",
  HEX_VERTICAL: "Hex, pointed top",
  HEX_HORIZONTAL: "Hex, flat top",
  ISOMETRIC: "Isometric",
  DIMETRIC: "Dimetric",
};

const MEASUREMENTS: Record<GridMeasurement, string> = {
  CHEBYSHEV: "Chessboard",
  ALTERNATING: "Alternating diagonal",
  EUCLIDEAN: "Euclidean",
  MANHATTAN: "Manhattan",
};

const PERMISSIONS: [Permission, string][] = [
  ["CHARACTER_CREATE", "Add characters"],
  ["CHARACTER_UPDATE", "Change characters"],
  ["CHARACTER_DELETE", "Delete characters"],
  ["CHARACTER_OWNER_ONLY", "Only their own"],
];

function SceneSettings({ table: { room } }: { table: Table }): VNode {
  const scene = room.scene.value;
  const scenes = Object.fromEntries(room.scenes.value.map(({ id, name }) => [id, name]));
  const add = (): void =>
    room.openScene(room.addScene({ name: `Scene ${room.scenes.value.length + 1}`, items: [] }));
  return (
    <>
      <h3>Scene</h3>
      <Choice
        label="Open scene"
        value={scene?.id ?? ""}
        options={{ ...scenes, "": "None" }}
        onChange={(id) => room.openScene(id)}
      />
      {scene && (
        <>
          <Choice
            label="Grid"
            value={scene.grid.type}
            options={GRID_TYPES}
            onChange={(type) => room.setGrid({ type })}
          />
          <Choice
            label="Measurement"
            value={scene.grid.measurement}
            options={MEASUREMENTS}
            onChange={(measurement) => room.setGrid({ measurement })}
          />
          <label class="field">
            <span>Scale</span>
            <input
              key={scene.id}
              defaultValue={scene.grid.scale}
              onChange={(event) => room.setGrid({ scale: event.currentTarget.value })}
            />
          </label>
        </>
      )}
      <div class="tools">
        <Tool icon={Plus} label="New scene" worded onClick={add} />
        {scene && (
          <Tool
            icon={Copy}
            label="Duplicate scene"
            worded
            onClick={() =>
              room.openScene(
                room.addScene({
                  name: `${scene.name} copy`,
                  grid: scene.grid,
                  metadata: room.sceneMetadata.value,
                  items: room.items.value,
                }),
              )
            }
          />
        )}
      </div>
    </>
  );
}

function Permissions({ table: { room } }: { table: Table }): VNode {
  const granted = room.permissions.value;
  const toggle = (permission: Permission): void =>
    room.setPermissions(
      granted.includes(permission) ? granted.filter((each) => each !== permission) : [...granted, permission],
    );
  return (
    <>
      <h3>Players may</h3>
      <div class="checks">
        {PERMISSIONS.map(([permission, label]) => (
          <label key={permission}>
            <input
              type="checkbox"
              checked={granted.includes(permission)}
              onChange={() => toggle(permission)}
            />
            {label}
          </label>
        ))}
      </div>
    </>
  );
}

export function Settings({ table }: { table: Table }): VNode {
  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    void install(table, new FormData(form).get("manifest") as string);
    form.reset();
  }
  return (
    <>
      <Choice
        label="Theme"
        value={table.theme.value}
        options={{ DARK: "Dark", LIGHT: "Light" }}
        onChange={(mode) => (table.theme.value = mode)}
      />
      {table.seat.value.role === "GM" && (
        <>
          <SceneSettings table={table} />
          <Permissions table={table} />
        </>
      )}
      <h3>Extensions in this tab</h3>
      <p>{table.surfaces.extensions.value.map(({ name }) => name).join(", ")}</p>
      <form class="field" onSubmit={onSubmit}>
        <input name="manifest" required aria-label="Manifest address" placeholder="Address of a manifest" />
        <button class="tool">Install</button>
      </form>
    </>
  );
}
