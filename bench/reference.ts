import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { freePort } from "../test/support/server";

const PROGRAM = join(import.meta.dirname, "../node_modules/@y/websocket-server/src/server.js");

export type ReferenceServer = { syncUrl: string; child(): ChildProcess; stop(): Promise<void> };

/** The reference y-websocket server, which stores nothing, in a process of its own. */
export async function startReference(env: Record<string, string> = {}): Promise<ReferenceServer> {
  const port = await freePort();
  const child = spawn(process.execPath, [PROGRAM], {
    env: { ...process.env, HOST: "127.0.0.1", PORT: `${port}`, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  await new Promise((resolve, reject) => {
    child.stdout.once("data", resolve);
    child.once("exit", () => reject(new Error("The reference server did not start")));
  });
  return {
    syncUrl: `ws://127.0.0.1:${port}/sync`,
    child: () => child,
    async stop() {
      if (child.kill()) await once(child, "exit");
    },
  };
}
