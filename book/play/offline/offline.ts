// The service worker. It keeps one whole version of the page, so that it opens with no network.

declare const self: ServiceWorkerGlobalScope;
/** The build fills these in: the page's files, and a hash of them all. */
declare const FILES: string[];
declare const VERSION: string;

/** Other copies of the book may share this origin, and so its caches. */
const FAMILY = `linstock ${self.registration.scope} `;
const CACHE = FAMILY + VERSION;

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  const url = new URL(request.url);
  const file = url.origin + url.pathname.replace(/\/$/, "/index.html");
  return (await caches.match(file, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));

export {};
