import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    reporters: ["default", ["json", { outputFile: "reports/unit.json" }]],
    // Loading the game once per worker, not once per file, saves most of a run.
    isolate: false,
    experimental: { fsModuleCache: true },
    testTimeout: 180_000,
    hookTimeout: 60_000,
  },
});
