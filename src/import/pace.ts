export type Progress = { step: "Reading" | "Converting"; done: number; total: number };

export type Pacing = { signal?: AbortSignal; onProgress?: (progress: Progress) => void };

const SLICE_MS = 40;

export type Breathe = (progress: Progress) => Promise<void> | undefined;

/** Gives the page a turn now and then, which is also when a cancellation takes effect. Some hosts run no workers. */
export function pacer({ signal, onProgress }: Pacing): Breathe {
  let since = performance.now();
  return (progress) => {
    signal?.throwIfAborted();
    if (performance.now() - since < SLICE_MS) return undefined;
    onProgress?.(progress);
    return new Promise<void>((resolve) => setTimeout(resolve)).then(() => void (since = performance.now()));
  };
}
