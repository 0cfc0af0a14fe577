import { signal, type Signal } from "@preact/signals-core";
import * as z from "zod/mini";

const PERMISSIONS = [
  "clipboard-write",
  "clipboard-read",
  "autoplay",
  "bluetooth",
  "camera",
  "microphone",
  "usb",
  "display-capture",
  "hid",
] as const;

const Manifest = z.object({
  name: z.string().check(z.maxLength(45, "is longer than 45 characters")),
  description: z.optional(z.string().check(z.maxLength(128, "is longer than 128 characters"))),
  version: z.string("must be text"),
  manifest_version: z.number("must be a number"),
  action: z.optional(
    z.object({
      title: z.string(),
      icon: z.string(),
      popover: z.string(),
      width: z.optional(z.number()),
      height: z.optional(z.number()),
    }),
  ),
  background_url: z.optional(z.string()),
  permissions: z.optional(z.array(z.object({ name: z.enum(PERMISSIONS), reason: z.string() }))),
});

export type Action = {
  title: string;
  icon: string;
  popover: string;
  width: number;
  height: number;
  badgeText?: string;
  badgeBackgroundColor?: string;
};

export type Extension = {
  address: string;
  name: string;
  background?: string;
  allow: string;
  action?: Signal<Action>;
};

export function readManifest(address: string, json: unknown): Extension {
  const parsed = Manifest.safeParse(json);
  if (!parsed.success) {
    const faults = parsed.error.issues.map(({ path, message }) => `${path.join(".")} ${message}`);
    throw new Error(`Its manifest is not valid: ${faults.join("; ")}`);
  }
  const { name, action, background_url, permissions = [] } = parsed.data;
  // Owlbear glues a path to the manifest's origin as text, and never resolves it against the folder.
  const locate = (path: string): string => (path.startsWith("http") ? path : new URL(address).origin + path);
  return {
    address,
    name,
    background: background_url && locate(background_url),
    allow: permissions.map((permission) => permission.name).join("; "),
    action:
      action &&
      signal<Action>({
        title: action.title,
        icon: locate(action.icon),
        popover: locate(action.popover),
        width: action.width ?? 300,
        height: action.height ?? 300,
      }),
  };
}

export async function loadExtension(address: string): Promise<Extension> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`Its manifest answered ${response.status}`);
  return readManifest(address, await response.json());
}
