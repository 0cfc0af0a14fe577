import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Table } from "../table";
import type { Extension } from "../wire/manifest";
import type { OpenPopover } from "../wire/surfaces";
import { ExtensionFrame } from "./extension-frame";

const SHARE = { LEFT: 0, TOP: 0, CENTER: 0.5, RIGHT: 1, BOTTOM: 1 };
const MIDDLE = { horizontal: "CENTER", vertical: "CENTER" } as const;

/** A popover is pushed back on screen but never shrunk, so one that is too big overflows. */
function place(popover: OpenPopover): Record<string, string> {
  const { anchor, width, height, marginThreshold: margin = 16 } = popover;
  const { anchorOrigin: on = MIDDLE, transformOrigin: own = MIDDLE } = popover;
  const left = anchor.left + anchor.width * SHARE[on.horizontal] - width * SHARE[own.horizontal];
  const top = anchor.top + anchor.height * SHARE[on.vertical] - height * SHARE[own.vertical];
  return {
    width: `${width}px`,
    height: `${height}px`,
    left: `clamp(${margin}px, ${left}px, 100vw - ${width + margin}px)`,
    top: `clamp(${margin}px, ${top}px, 100dvh - ${height + margin}px)`,
  };
}

function ActionPopover({ table, extension }: { table: Table; extension: Extension }): VNode | null {
  const open = table.surfaces.openAction.value === extension;
  const built = useRef(false);
  built.current = open || (built.current && !table.quirks.has("destroy-action"));
  if (!extension.action || !built.current) return null;
  const { width, height, popover } = extension.action.value;
  return (
    <div class="paper action-popover" hidden={!open} style={{ width: `${width}px`, height: `${height}px` }}>
      <ExtensionFrame table={table} extension={extension} url={popover} kind="action" />
    </div>
  );
}

export function Surfaces({ table }: { table: Table }): VNode {
  const { surfaces } = table;
  const { extensions, popovers, modals, notices } = surfaces;
  return (
    <>
      <div hidden>
        {extensions.value.map(
          (extension) =>
            extension.background && (
              <ExtensionFrame
                key={extension.address}
                table={table}
                extension={extension}
                url={extension.background}
                kind="background"
              />
            ),
        )}
      </div>
      {extensions.value.map((extension) => (
        <ActionPopover key={extension.address} table={table} extension={extension} />
      ))}
      {popovers.all.value.some((popover) => !popover.disableClickAway) && (
        <div class="backdrop" onPointerDown={() => surfaces.clickAway()} />
      )}
      {popovers.all.value.map((popover) => (
        <div
          key={popover.key}
          class={popover.hidePaper ? "floating" : "floating paper"}
          style={place(popover)}
        >
          <ExtensionFrame table={table} extension={popover.extension} url={popover.url} kind="popover" />
        </div>
      ))}
      {modals.all.value.map(({ key, id, extension, url, width = 400, height = 400, ...modal }) => (
        <div
          key={key}
          class={modal.hideBackdrop ? "backdrop modal" : "backdrop modal dim"}
          style={{ pointerEvents: modal.disablePointerEvents ? "none" : "auto" }}
          onPointerDown={() => modals.remove(id)}
        >
          <div
            class={modal.hidePaper ? "" : "paper"}
            style={
              modal.fullScreen
                ? { width: "100%", height: "100%" }
                : { width: `${width}px`, height: `${height}px` }
            }
          >
            <ExtensionFrame table={table} extension={extension} url={url} kind="modal" />
          </div>
        </div>
      ))}
      <div class="notices" role="status">
        {notices.all.value.map(({ id, message, variant }) => (
          <p key={id} class="paper" data-variant={variant}>
            {message}
          </p>
        ))}
      </div>
    </>
  );
}
