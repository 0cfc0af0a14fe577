import type { ContextMenuItem, Popover, Vector2 } from "@owlbear-rodeo/sdk";
import type { Modal } from "@owlbear-rodeo/sdk/lib/types/Modal";
import { signal } from "@preact/signals-core";
import { nanoid } from "nanoid";
import type { Frame } from "./frames";
import type { Extension } from "./manifest";

/** `key` changes whenever the frame is built anew. */
export type Opened<Options> = Options & { key: string; extension: Extension };
export type OpenPopover = Opened<Popover> & { anchor: DOMRect };
export type MenuEntry = Omit<ContextMenuItem, "onClick"> & { frame: Frame };
type Notice = { id: string; message: string; variant: string };

const NOTICE_MS = 5000;

/** Things on screen, by id, in the order of their opening. */
class Shelf<T extends { id: string }> {
  readonly all = signal<T[]>([]);

  get(id: string): T | undefined {
    return this.all.value.find((thing) => thing.id === id);
  }

  put(thing: T): void {
    const all = this.all.value;
    const index = all.findIndex(({ id }) => id === thing.id);
    this.all.value = index < 0 ? [...all, thing] : all.with(index, thing);
  }

  remove(id: string): void {
    this.all.value = this.all.value.filter((thing) => thing.id !== id);
  }
}

/** Everything that extensions put on this tab's screen. */
export class Surfaces {
  readonly extensions = signal<Extension[]>([]);
  readonly openAction = signal<Extension | undefined>(undefined);
  readonly menuAt = signal<Vector2 | undefined>(undefined);
  readonly menuEntries = new Shelf<MenuEntry>();
  readonly popovers = new Shelf<OpenPopover>();
  readonly modals = new Shelf<Opened<Modal>>();
  readonly notices = new Shelf<Notice>();
  /** Where each clicked menu entry was, since the menu has closed by the time a popover asks. */
  readonly anchors = new Map<string, DOMRect>();

  notify(message: string, variant = "DEFAULT"): string {
    const id = nanoid();
    this.notices.put({ id, message, variant });
    setTimeout(() => this.notices.remove(id), NOTICE_MS);
    return id;
  }

  clickAway(): void {
    this.menuAt.value = undefined;
    this.popovers.all.value = this.popovers.all.value.filter((open) => open.disableClickAway);
  }
}
