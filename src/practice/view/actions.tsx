import type { VNode } from "preact";
import type { Table } from "../table";
import { MaskedIcon } from "./tool";

/** Each extension's button. */
export function Actions({ table: { surfaces } }: { table: Table }): VNode {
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
