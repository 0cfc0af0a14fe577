import { crossSite } from "./address";
import type { Table } from "./table";
import { loadExtension } from "./wire/manifest";

export async function install({ surfaces }: Table, manifest: string): Promise<void> {
  try {
    const extension = await loadExtension(crossSite(manifest));
    const installed = surfaces.extensions.value;
    if (installed.some(({ address }) => address === extension.address)) return;
    surfaces.extensions.value = [...installed, extension];
  } catch (error) {
    surfaces.notify(`Could not install ${manifest}. ${(error as Error).message}`, "ERROR");
  }
}
