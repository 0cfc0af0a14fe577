import { EllipsisVertical, type LucideIcon } from "lucide-preact";
import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";

const MARGIN = 8;

const within = (wanted: number, room: number): string =>
  `${Math.max(MARGIN, Math.min(wanted, room - MARGIN))}px`;

/** Below its opener if it fits, otherwise above, and never off the screen. */
function place(popup: HTMLElement, opener: HTMLElement): void {
  const from = opener.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = popup;
  const top = from.bottom + height + MARGIN <= innerHeight ? from.bottom : from.top - height;
  popup.style.top = within(top, innerHeight - height);
  popup.style.left = within(from.left, innerWidth - width);
}

type PopupProps = {
  opener: ComponentChildren;
  /** The opener's class and spoken name. */
  look: string;
  label?: string;
  children: ComponentChildren;
};

/** A button and the popover that it opens. A press inside closes it, unless that opens another. */
export function Popup({ opener, look, label, children }: PopupProps): VNode {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const popup = useRef<HTMLElement>(null);
  const [open, setOpen] = useState(false);
  useLayoutEffect(() => {
    const [from, shown] = [button.current, popup.current];
    if (!open || !from || !shown) return;
    const observer = new ResizeObserver(() => place(shown, from));
    // The frame changes size too, when a phone is turned or its keyboard goes.
    for (const watched of [shown, document.body]) observer.observe(watched);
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
          if (target instanceof Element && target.closest("button:not([popovertarget])"))
            currentTarget.hidePopover();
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
