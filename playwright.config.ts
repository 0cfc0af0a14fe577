import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "test/browser",
  globalSetup: "./test/browser/support/prepare.ts",
  // One test is up to five seats of three frames each.
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: [["list"], ["json", { outputFile: "reports/browser.json" }]],
});
