import { PerformanceObserver } from "node:perf_hooks";
import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";
import { MB } from "./limits";

const YOUNG_HEAP_BYTES = 16 * MB;

/**
 * The server holds little for long, but each compaction makes a burst of garbage, which V8 takes as a reason
 * to grow the heap by a third of the whole process. The size of the young heap can be set only on node's own
 * command line, which a package's `bin` cannot portably reach, so its growth is switched off at that size instead.
 */
export function keepHeapSmall(): void {
  setFlagsFromString("--heap-growing-percent=50");
  let growing = true;
  new PerformanceObserver(() => {
    const young = getHeapSpaceStatistics().find((space) => space.space_name === "new_space");
    const mayGrow = (young?.space_size ?? 0) < YOUNG_HEAP_BYTES;
    if (mayGrow !== growing) setFlagsFromString(`--semi-space-growth-factor=${mayGrow ? 2 : 1}`);
    growing = mayGrow;
  }).observe({ entryTypes: ["gc"] });
}
