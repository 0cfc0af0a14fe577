// The closing line of a run, from the two test runners' own reports.
import { existsSync, readFileSync } from "node:fs";

const report = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined);
const unit = report("reports/unit.json");
const browser = report("reports/browser.json")?.stats;

const passed = (unit?.numPassedTests ?? 0) + (browser?.expected ?? 0);
const failed = (unit?.numFailedTests ?? 0) + (browser?.unexpected ?? 0) + (browser?.flaky ?? 0);
const skipped = (unit?.numPendingTests ?? 0) + (browser?.skipped ?? 0);
console.log(`${passed} passed, ${failed} failed${skipped > 0 ? `, ${skipped} skipped` : ""}`);
