import { join } from "node:path";
import { defineConfig } from "@playwright/test";

process.env.FONTCONFIG_FILE = join(import.meta.dirname, "fonts.conf");

export default defineConfig({
  testMatch: "*.shots.ts",
  globalSetup: "../../test/browser/support/prepare.ts",
  workers: 1,
  timeout: 300_000,
  expect: { timeout: 30_000 },
});
