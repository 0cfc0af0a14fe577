import { EllipsisVertical, type LucideIcon } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";

const MARGIN = 8;

/** Below its opener if it fits, otherwise above, and never off the screen. */
function place(popup: HTMLElement, opener: HTMLElement): void {
  const from = opener.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = popup;
  const top = from.bottom + height + MARGIN <= innerHeight ? from.bottom : from.top - height;
  popup.style.top = `${Math.max(MARGIN, top)}px`;
  popup.style.left = `${Math.max(MARGIN, Math.min(from.left, innerWidth - width - MARGIN))}px`;
}

type PopupProps = {
  opener: ComponentChildren;
  /** The opener's class and spoken name. */
  look: string;
  label?: string;
  children: ComponentChildren;
};

/** A button and the popover that it opens. A press on any button inside closes it. */
export function Popup({ opener, look, label, children }: PopupProps): VNode {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const popup = useRef<HTMLElement>(null);
  const [open, setOpen] = useState(false);
  useLayoutEffect(() => {
    const [from, shown] = [button.current, popup.current];
    if (!open || !from || !shown) return;
    const observer = new ResizeObserver(() => place(shown, from));
    observer.observe(shown);
    return () => observer.disconnect();
  }, [open]);
  return (
    <>
      <button ref={button} type="button" class={look} aria-label={label} title={label} popovertarget={id}>
        {opener}
      </button>
      <span
        ref={popup}
        id={id}
        class="popup"
        popover="auto"
        onBeforeToggle={(event) => setOpen(event.newState === "open")}
        onClick={({ target, currentTarget }) => {
          if (target instanceof Element && target.closest("button")) currentTarget.hidePopover();
        }}
      >
        {open && children}
      </span>
    </>
  );
}

/** Its children, `Item`s or a `PressList`, are mounted only while it is open, so they may watch topics. */
export const Menu = ({
  label,
  icon: Icon = EllipsisVertical,
  children,
}: {
  label: string;
  icon?: LucideIcon;
  children: ComponentChildren;
}): VNode => (
  <Popup opener={<Icon />} look="icon-button" label={label}>
    {children}
  </Popup>
);
