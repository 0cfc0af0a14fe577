/** Where an element is: an XPath, in the page or in the last frame with this title. */
export type Target = { frame?: string; path: string };

/** The little that a smoke run asks of a browser that Playwright cannot drive. Nothing here waits or retries. */
export type Tab = {
  go(url: string): Promise<unknown>;
  url(): Promise<string>;
  /** With the real pointer. */
  click(target: Target, button?: "left" | "right"): Promise<void>;
  /** Fails unless the element is there and displayed. */
  text(target: Target): Promise<string>;
  screenshot(): Promise<Buffer>;
  close(): Promise<void>;
};

export type Engine = {
  name: string;
  /** Why it cannot run on this machine, if it cannot. */
  missing: string | undefined;
  /** A browser of its own, which sends all but loopback traffic to `proxy`, given as host:port. */
  launch(proxy: string): Promise<Tab>;
};

export const framePath = (title: string) => `(//iframe[@title="${title}"])[last()]`;
