import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort, removeFolder, tempFolder } from "./server";

/** Tests that need it are skipped on a machine without it, but never in CI. */
export const withoutCaddy = spawnSync("caddy", ["version"]).error !== undefined && !process.env.CI;

/** Keeps Caddy on loopback, with certificates of its own that it installs nowhere. */
const TEST_OPTIONS = [
  "admin off",
  "default_bind 127.0.0.1",
  "local_certs",
  "skip_install_trust",
  "auto_https disable_redirects",
];

export type Caddy = { port: number; log(): string; stop(): Promise<void> };

/** Caddy with the shipped Caddyfile, serving these names in front of a server. */
export async function startCaddy(names: string[], upstreamPort: number): Promise<Caddy> {
  const [folder, port] = [tempFolder(), await freePort()];
  const shipped = readFileSync(join(import.meta.dirname, "../../deploy/Caddyfile"), "utf8");
  writeFileSync(join(folder, "Caddyfile"), shipped.replace(/^\{$/m, `{\n${TEST_OPTIONS.join("\n")}`));
  const child = spawn("caddy", ["run"], {
    cwd: folder,
    env: {
      PATH: process.env.PATH,
      HOME: folder,
      GAMBESON_DOMAIN: names.map((name) => `https://${name}:${port}`).join(", "),
      GAMBESON_UPSTREAM: `127.0.0.1:${upstreamPort}`,
    },
    stdio: ["ignore", "ignore", "pipe"],
  });
  let log = "";
  await new Promise<void>((resolve, reject) => {
    child.once("error", reject).once("close", () => reject(new Error(`Caddy did not start:\n${log}`)));
    child.stderr.on("data", (text) => {
      log += text;
      if (log.split("certificate obtained successfully").length > names.length) resolve();
    });
  });
  return {
    port,
    log: () => log,
    async stop() {
      if (child.kill("SIGKILL")) await once(child, "exit");
      removeFolder(folder);
    },
  };
}
