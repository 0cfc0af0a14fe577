/** The room's key and the seat are in the fragment, which never reaches a server. */
export type Place = { room?: string; seat?: string };

export const readPlace = (): Place => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export const linkTo = (place: Place): string =>
  new URL(`#${new URLSearchParams({ ...readPlace(), ...place }).toString()}`, location.href).href;

const LOOPBACK_TWINS: Record<string, string> = { localhost: "127.0.0.1", "127.0.0.1": "localhost" };

export const onLoopback = (): boolean => location.hostname in LOOPBACK_TWINS;

/** On loopback, this server under its other name, so that frames are cross-site as they are in Owlbear. */
export function crossSite(path: string): string {
  const url = new URL(path, location.href);
  if (url.origin === location.origin) url.hostname = LOOPBACK_TWINS[url.hostname] ?? url.hostname;
  return url.href;
}
