// The service worker, which keeps one whole version of some files so that they open with no network.
// It is built twice: for the page, and for the manual in the folder above it.

declare const self: ServiceWorkerGlobalScope;
/** The build fills these in: the files, a hash of them all, and whose they are. */
declare const FILES: string[];
declare const VERSION: string;
declare const IS_MANUAL: boolean;

/** Other copies of the book may share this origin, and so its caches. */
const FAMILY = `linstock ${self.registration.scope} `;
const CACHE = FAMILY + VERSION;
/** How long a poor signal may hold up a chapter that is kept. */
const PATIENCE_MS = 2500;

/** A navigation may not be answered with a response that was redirected, as some hosts do with `index.html`. */
async function keep(address: string, response: Response): Promise<void> {
  if (!response.ok) throw new Error(`${address} could not be fetched (status ${response.status})`);
  const headers = { "content-type": response.headers.get("content-type") ?? "" };
  await (await caches.open(CACHE)).put(address, new Response(await response.blob(), { headers }));
}

async function install(): Promise<void> {
  await Promise.all(FILES.map(async (file) => keep(file, await fetch(file, { cache: "no-cache" }))));
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** Hosts that drop `index.html` from addresses often drop `.html` too. */
async function kept(address: string): Promise<Response | undefined> {
  const find = (file: string) => caches.match(file, { cacheName: CACHE });
  return (await find(address.replace(/\/$/, "/index.html"))) ?? find(`${address}.html`);
}

/** The page's files must all be of one version, so it is always the one kept. */
async function forPage(request: Request, address: string): Promise<Response> {
  return (await kept(address)) ?? fetch(request);
}

/** The manual is the latest that can be had. Its fonts and its index are large, so they are kept only once used. */
async function forManual(request: Request, address: string): Promise<Response> {
  const copy = await kept(address);
  if (copy && /-[\da-f]{8}\.\w+$/.test(address)) return copy;
  const fetched = fetch(request);
  if (!copy) {
    const response = await fetched;
    if (response.ok) keep(address, response.clone()).catch(() => undefined);
    return response;
  }
  const late = new Promise<Response>((resolve) => setTimeout(() => resolve(copy), PATIENCE_MS));
  return Promise.race([fetched.catch(() => copy), late]);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const [address, { scope }] = [origin + pathname, self.registration];
  if (event.request.method !== "GET" || !address.startsWith(scope)) return;
  if (!IS_MANUAL) event.respondWith(forPage(event.request, address));
  else if (!address.startsWith(`${scope}play/`)) event.respondWith(forManual(event.request, address));
});

export {};
