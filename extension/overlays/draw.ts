import OBR from "@owlbear-rodeo/sdk";
import type { ReadonlySignal } from "@preact/signals-core";
import { failureOf, logFailure } from "../owlbear/failures";
import { batched, type Send } from "../owlbear/queue";
import type { Stage } from "../owlbear/stage";
import { itemOf, OVERLAY_KEY } from "./items";
import { changesBetween, type Overlays } from "./overlay";

/** Keeps this client's local items in step with `wanted`, in at most three messages a change. */
export function drawOverlays(
  { lattice, showing }: Stage,
  wanted: ReadonlySignal<Overlays>,
  send: Send,
): void {
  const { local } = OBR.scene;
  /** Unknown on a new scene and after a failure; ours are then wiped and drawn afresh. */
  let known: { during: number; dpi: number; drawn: Overlays } | undefined;

  async function wipe(): Promise<Overlays> {
    const stale = await local.getItems((item) => OVERLAY_KEY in item.metadata);
    if (stale.length > 0) await send(() => local.deleteItems(stale.map(({ id }) => id)));
    return new Map();
  }

  const draw = batched(async () => {
    const dpi = lattice.peek()?.dpi;
    if (!dpi) return;
    const during = showing.peek();
    const before = known?.during === during && known.dpi === dpi ? known.drawn : await wipe();
    const drawn = wanted.peek();
    const { add, update, remove } = changesBetween(before, drawn);
    known = undefined;
    if (remove.length > 0) await send(() => local.deleteItems(remove));
    if (update.size > 0) {
      await send(() =>
        local.updateItems([...update.keys()], (items) => {
          for (const item of items) {
            const overlay = update.get(item.id);
            if (overlay) Object.assign(item, itemOf(item.id, overlay, dpi));
          }
        }),
      );
    }
    if (add.length > 0)
      await send(() => local.addItems(add.map(([id, overlay]) => itemOf(id, overlay, dpi))));
    known = { during, dpi, drawn };
  });

  function redraw(): void {
    draw().catch((thrown: unknown) => {
      logFailure(thrown);
      // Only the SDK's timeout is worth another try, and it has taken five seconds already.
      if (failureOf(thrown).message.includes("took longer than")) redraw();
    });
  }

  wanted.subscribe(redraw);
}
