import type { LucideIcon } from "lucide-preact";
import type { TargetedKeyboardEvent, VNode } from "preact";

export type Tab<Id> = {
  id: Id;
  label: string;
  icon: LucideIcon;
  count?: number;
  /** Its spoken name, where that is longer. */
  name?: string;
};

function moveFocus({ key, currentTarget }: TargetedKeyboardEvent<HTMLButtonElement>): void {
  const neighbour = { ArrowLeft: currentTarget.previousSibling, ArrowRight: currentTarget.nextSibling }[key];
  if (neighbour instanceof HTMLElement) neighbour.focus();
}

type Props<Id> = { label: string; tabs: Tab<Id>[]; current?: Id; onPick: (id: Id) => void };

export const TabBar = <Id extends string>({ label, tabs, current, onPick }: Props<Id>): VNode => (
  <div class="tabs" role="tablist" aria-label={label}>
    {tabs.map(({ id, label, icon: Icon, count, name }) => (
      <button
        key={id}
        type="button"
        class="tab"
        role="tab"
        aria-label={name}
        aria-selected={id === current}
        onClick={() => onPick(id)}
        onKeyDown={moveFocus}
      >
        <Icon />
        {label} {Boolean(count) && <span class="count">{count}</span>}
      </button>
    ))}
  </div>
);
