import puppeteer from "puppeteer-core";
import { framePath, type Engine, type Target } from "./engine";
import { findProgram } from "./programs";

const executablePath = findProgram("firefox-esr", "firefox");

const QUIET = {
  "app.normandy.enabled": false,
  "app.update.disabledForTesting": true,
  "browser.region.update.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "extensions.systemAddon.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disablePrefetch": true,
  "network.trr.mode": 5,
  "toolkit.telemetry.enabled": false,
};

function proxied(proxy: string) {
  const [host, port] = proxy.split(":");
  return {
    "network.proxy.type": 1,
    "network.proxy.http": host,
    "network.proxy.http_port": Number(port),
    "network.proxy.ssl": host,
    "network.proxy.ssl_port": Number(port),
    "network.proxy.allow_bypass": false,
    "network.proxy.failover_direct": false,
  };
}

export const firefox: Engine = {
  name: "Firefox",
  missing: executablePath ? undefined : "Firefox is not installed (Debian: firefox-esr)",
  async launch(proxy) {
    const browser = await puppeteer.launch({
      browser: "firefox",
      executablePath,
      defaultViewport: { width: 1280, height: 800 },
      timeout: 120_000,
      extraPrefsFirefox: { ...QUIET, ...proxied(proxy) },
    });
    const page = await browser.newPage();

    async function find({ frame, path }: Target) {
      const within = frame ? await (await page.$(`xpath/${framePath(frame)}`))?.contentFrame() : page;
      const element = await within?.$(`xpath/${path}`);
      if (!(await element?.isVisible())) throw new Error(`Nothing shows at ${path}`);
      return element!;
    }

    return {
      go: (url) => page.goto(url),
      url: () => page.evaluate(() => location.href),
      click: async (target, button) => (await find(target)).click({ button }),
      text: async (target) => (await find(target)).evaluate((element) => element.textContent ?? ""),
      screenshot: async () => Buffer.from(await page.screenshot()),
      close: () => browser.close(),
    };
  },
};
