import { networkInterfaces } from "node:os";
import { version } from "../../package.json";

/** What `gambeson serve` prints: the addresses to open. */
export function greeting(port: number, host: string | undefined): string {
  const everywhere = !host || host === "0.0.0.0" || host === "::";
  const name = everywhere ? "localhost" : host.includes(":") ? `[${host}]` : host;
  const lan = Object.values(networkInterfaces())
    .flat()
    .find((network) => network?.family === "IPv4" && !network.internal);
  return [
    `Gambeson ${version} is running.`,
    `  Practice table:   http://${name}:${port}/practice/`,
    ...(everywhere && lan ? [`  From a phone:     http://${lan.address}:${port}/practice/`] : []),
    `  Owlbear manifest: http://${name}:${port}/manifest.json`,
  ].join("\n");
}
