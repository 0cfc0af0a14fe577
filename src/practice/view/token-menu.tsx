import type { Vector2 } from "@owlbear-rodeo/sdk";
import { Copy, Eye, EyeOff, FlipHorizontal2, Maximize2, Minimize2, Trash2 } from "lucide-preact";
import type { LucideIcon } from "lucide-preact";
import { Fragment, type VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { boundsOf } from "../map/bounds";
import type { Verb } from "../room/permissions";
import type { Table } from "../table";
import * as tokens from "../token-commands";
import { passes } from "../wire/menu-filter";
import type { MenuEntry } from "../wire/surfaces";
import { ExtensionFrame } from "./extension-frame";
import { MaskedIcon, Tool } from "./tool";

const MARGIN = 8;

export function TokenMenu({ table, at }: { table: Table; at: Vector2 }): VNode {
  const { surfaces, player, room } = table;
  const items = table.selected.value;
  const element = useRef<HTMLDivElement>(null);
  const close = (): void => void (surfaces.menuAt.value = undefined);

  useLayoutEffect(() => {
    const menu = element.current;
    if (!menu) return;
    menu.style.left = `${Math.max(MARGIN, Math.min(at.x, innerWidth - menu.offsetWidth - MARGIN))}px`;
    menu.style.top = `${Math.max(MARGIN, Math.min(at.y, innerHeight - menu.offsetHeight - MARGIN))}px`;
  });
  useLayoutEffect(() => element.current?.focus(), []);

  function choose({ id, frame, embed }: MenuEntry, button: Element): void {
    const elementId = `menu-${id}`;
    surfaces.anchors.set(elementId, button.getBoundingClientRect());
    const context = { items, selectionBounds: boundsOf(items, table.grid.value.dpi) };
    frame.post("CONTEXT_MENU_EVENT_CLICK", { id, context, elementId });
    if (!embed) close();
  }

  const tool = (verb: Verb, icon: LucideIcon, label: string, run: (table: Table) => void): VNode | false =>
    items.every((item) => table.may(verb, item)) && (
      <Tool
        icon={icon}
        label={label}
        onClick={() => {
          run(table);
          close();
        }}
      />
    );
  const hidden = items.some((item) => !item.visible);

  return (
    <>
      <div class="backdrop" onPointerDown={close} onContextMenu={(event) => event.preventDefault()} />
      <div
        ref={element}
        class="paper token-menu"
        role="dialog"
        aria-label="Token menu"
        tabindex={-1}
        onContextMenu={(event) => event.preventDefault()}
      >
        <p>{items.length === 1 ? items[0]?.name : `${items.length} tokens`}</p>
        <div role="menu" aria-label="Extensions">
          {surfaces.menuEntries.all.value.map((entry) => {
            const shown = entry.icons.find(({ filter = {} }) =>
              passes(filter, items, player.value, room.permissions.value),
            );
            return (
              shown && (
                <Fragment key={entry.id}>
                  <button
                    type="button"
                    role="menuitem"
                    onClick={(event) => choose(entry, event.currentTarget)}
                  >
                    <MaskedIcon url={shown.icon} />
                    {shown.label}
                  </button>
                  {entry.embed && (
                    <div style={{ height: `${entry.embed.height ?? 100}px` }}>
                      <ExtensionFrame
                        table={table}
                        extension={entry.frame.extension}
                        url={entry.embed.url}
                        kind="embed"
                      />
                    </div>
                  )}
                </Fragment>
              )
            );
          })}
        </div>
        <div class="tools">
          {tool("CREATE", Copy, "Duplicate", tokens.duplicateTokens)}
          {player.value.role === "GM" &&
            tool("UPDATE", hidden ? Eye : EyeOff, hidden ? "Show" : "Hide", () =>
              tokens.showTokens(table, hidden),
            )}
          {tool("UPDATE", FlipHorizontal2, "Mirror", tokens.mirrorTokens)}
          {tool("UPDATE", Maximize2, "Enlarge", () => tokens.resizeTokens(table, 1))}
          {tool("UPDATE", Minimize2, "Shrink", () => tokens.resizeTokens(table, -1))}
          {tool("DELETE", Trash2, "Delete", tokens.deleteTokens)}
        </div>
      </div>
    </>
  );
}
