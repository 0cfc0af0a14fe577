/** Keeps the companion's page and all of its code, so that it opens with no connection. The campaign has its own cache. */

type LastingEvent = Event & { waitUntil(work: Promise<unknown>): void };
type FetchEvent = LastingEvent & { request: Request; respondWith(answer: Promise<Response>): void };
type Chunk = { file: string; imports?: string[]; dynamicImports?: string[]; css?: string[] };

const PAGE = "/companion/";
const CACHE = "companion";
/** A weak signal can leave a request hanging for minutes. */
const PATIENCE_MS = 3000;

async function fetched(path: string): Promise<Response> {
  const response = await fetch(path, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response;
}

/** Every file that the page may load, from the build's list of chunks. */
async function filesOfPage(): Promise<string[]> {
  const chunks = (await (await fetched("/companion/chunks.json")).json()) as Record<string, Chunk>;
  const names = new Set(["companion/index.html"]);
  const files = new Set<string>();
  for (const name of names) {
    const chunk = chunks[name];
    if (!chunk) continue;
    for (const next of [...(chunk.imports ?? []), ...(chunk.dynamicImports ?? [])]) names.add(next);
    for (const file of [chunk.file, ...(chunk.css ?? [])]) files.add(`/${file}`);
  }
  return [...files];
}

/** The page is stored last, so that a stored page never lacks its code. */
async function storeRelease(): Promise<void> {
  const [cache, page, files] = await Promise.all([caches.open(CACHE), fetched(PAGE), filesOfPage()]);
  const stored = (await cache.keys()).map(({ url }) => new URL(url).pathname);
  await cache.addAll(files.filter((file) => !stored.includes(file)));
  await cache.put(PAGE, page);
  await Promise.all(
    stored.filter((path) => path !== PAGE && !files.includes(path)).map((path) => cache.delete(path)),
  );
}

async function openPage(): Promise<Response> {
  const stored = await caches.match(PAGE);
  if (!stored) return fetch(PAGE);
  const late = new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MS, stored));
  return Promise.race([fetched(PAGE).catch(() => stored), late]);
}

addEventListener("install", (event) => (event as LastingEvent).waitUntil(storeRelease()));

addEventListener("fetch", (plain) => {
  const event = plain as FetchEvent;
  const { request } = event;
  if (request.mode === "navigate") {
    event.respondWith(openPage());
    // Offline this fails, and the stored release stays.
    event.waitUntil(storeRelease().catch(() => {}));
  } else if (request.url.startsWith(`${location.origin}/assets/`)) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((stored) => stored ?? fetch(request)));
  }
});
