import type { Call } from "../../play/core/command";

/** `frame` is the popover's id with its host. */
export type PopoverView = { frame: string; pinned?: boolean } & (
  | { show: "sheet"; being: string; tab?: string }
  | { show: "dialog"; call: Call }
  | { show: "actions"; tokens: string[]; beings: string[] }
  | { show: "bind"; tokens: string[] }
  | { show: "threats"; token: string }
);
