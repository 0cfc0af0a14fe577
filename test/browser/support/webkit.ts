import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { freePort, removeFolder, tempFolder } from "../../support/server";
import { framePath, type Engine, type Tab, type Target } from "./engine";
import { findProgram } from "./programs";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

/** One WebDriver command: a POST if it has a body, else a GET. */
async function send(url: string, body?: object, method = body ? "POST" : "GET") {
  const response = await fetch(url, {
    method,
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(30_000),
  });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error} ${value.message}: ${JSON.stringify(body) ?? url}`);
  return value;
}

/** WebKitWebDriver on a virtual screen, in a process group of its own so that both can be stopped together. */
async function startDriver() {
  const [folder, port] = [tempFolder(), await freePort()];
  const screen = [
    "--auto-servernum",
    "--auth-file",
    join(folder, "xauth"),
    "--server-args=-screen 0 1400x1000x24",
  ];
  const group = spawn("xvfb-run", [...screen, "WebKitWebDriver", "--host=127.0.0.1", `--port=${port}`], {
    detached: true,
    stdio: "ignore",
    env: { PATH: process.env.PATH, HOME: folder, NO_AT_BRIDGE: "1" },
  });
  const ended = once(group, "exit");
  return {
    url: `http://127.0.0.1:${port}`,
    async stop() {
      if (group.exitCode === null) process.kill(-group.pid!);
      await ended;
      removeFolder(folder);
    },
  };
}

function tabOf(session: string, stopDriver: () => Promise<void>): Tab {
  const locate = (value: string) => send(`${session}/element`, { using: "xpath", value });
  const enter = (id: object | null) => send(`${session}/frame`, { id });

  async function find({ frame, path }: Target) {
    await enter(null);
    if (frame) await enter(await locate(framePath(frame)));
    const element = await locate(path);
    if (!(await send(`${session}/element/${element[ELEMENT]}/displayed`)))
      throw new Error(`${path} is hidden`);
    return element;
  }

  return {
    go: (url) => send(`${session}/url`, { url }),
    url: () => send(`${session}/url`),
    async click(target, which) {
      const element = await find(target);
      if (which !== "right") return send(`${session}/element/${element[ELEMENT]}/click`, {});
      // The driver cannot measure an SVG group, so it is given the point.
      const script = "return arguments[0].getBoundingClientRect().toJSON()";
      const { x, y, width, height } = await send(`${session}/execute/sync`, { script, args: [element] });
      const actions = [
        { type: "pointerMove", x: Math.round(x + width / 2), y: Math.round(y + height / 2) },
        { type: "pointerDown", button: 2 },
        { type: "pointerUp", button: 2 },
      ];
      await send(`${session}/actions`, { actions: [{ type: "pointer", id: "mouse", actions }] });
    },
    text: async (target) => send(`${session}/element/${(await find(target))[ELEMENT]}/property/textContent`),
    async screenshot() {
      await enter(null);
      return Buffer.from(await send(`${session}/screenshot`), "base64");
    },
    close: () => send(session, undefined, "DELETE").finally(stopDriver),
  };
}

async function launch(address: string): Promise<Tab> {
  const driver = await startDriver();
  try {
    await expect(() => send(`${driver.url}/status`)).toPass({ timeout: 60_000 });
    const proxy = {
      proxyType: "manual",
      httpProxy: address,
      sslProxy: address,
      noProxy: ["localhost", "127.0.0.1"],
    };
    const { sessionId } = await send(`${driver.url}/session`, { capabilities: { alwaysMatch: { proxy } } });
    return tabOf(`${driver.url}/session/${sessionId}`, () => driver.stop());
  } catch (error) {
    await driver.stop();
    throw error;
  }
}

export const webkit: Engine = {
  name: "WebKit",
  missing:
    findProgram("WebKitWebDriver") && findProgram("xvfb-run")
      ? undefined
      : "WebKit's driver is not installed (Debian: webkit2gtk-driver, xvfb and xauth)",
  // Now and then the driver never answers the request for a session, before any page has loaded.
  launch: (proxy) =>
    launch(proxy)
      .catch(() => launch(proxy))
      .catch(() => launch(proxy)),
};
