import type { LucideIcon } from "lucide-preact";
import type { VNode } from "preact";

type Props = {
  icon: LucideIcon;
  label: string;
  worded?: boolean;
  pressed?: boolean;
  onClick: (event: MouseEvent) => void;
};

export function Tool({ icon: Icon, label, worded, pressed, onClick }: Props): VNode {
  return (
    <button
      type="button"
      class="tool"
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      onClick={onClick}
    >
      <Icon size={20} aria-hidden />
      {worded && <span>{label}</span>}
    </button>
  );
}

/** An extension's icon takes the colour of the text, as it does in Owlbear. */
export function MaskedIcon({ url }: { url: string }): VNode {
  return <span class="masked" style={{ maskImage: `url(${JSON.stringify(url)})` }} />;
}
