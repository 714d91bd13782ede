// The service worker. Every file but the pages has its hash in its name, so a
// page can only ever load its own release. A release installs whole or not at all.

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const cacheName = cachePrefix + release.Name;

async function install() {
  const cache = await caches.open(cacheName);
  const whole = await caches.match(wholeMark);
  for (const file of whole ? [...release.Core, ...release.Rest] : release.Core) await keep(cache, file);
  if (whole) await cache.put(wholeMark, whole);
  for (const page of release.Pages) {
    const response = await fetch(page.URL, { integrity: page.Integrity, cache: "no-cache" });
    // A navigation refuses a response that was redirected, as some hosts do index.html.
    await cache.put(page.URL, new Response(await response.blob(), { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  }
  await service.skipWaiting();
}

/** Deletes earlier releases, unless another tab may still be showing one. */
async function sweep() {
  if ((await service.clients.matchAll()).filter((client) => client.frameType === "top-level").length > 1) return;
  const names = (await caches.keys()).filter((name) => name.startsWith(cachePrefix));
  await Promise.all(names.slice(0, Math.max(names.indexOf(cacheName), 0)).map((name) => caches.delete(name)));
}

/**
 * Asks the network for a page, so that a new release shows at once, and falls back on this release's.
 * @param {Request} request
 * @param {string} page
 */
async function newest(request, page) {
  const stored = await caches.match(page, { cacheName });
  const fresh = fetch(request, { cache: "no-cache" });
  if (!stored) return fresh;
  const slow = new Promise((resolve) => setTimeout(resolve, 3000, stored));
  return Promise.race([slow, fresh.then((response) => (response.status < 400 ? response : stored), () => stored)]);
}

service.addEventListener("install", (event) => event.waitUntil(install()));
service.addEventListener("activate", (event) => event.waitUntil(service.clients.claim().then(sweep)));
service.addEventListener("fetch", (event) => {
  const { request } = event;
  const name = request.url.replace(/[?#].*/, "").slice(siteFolder.length) || "index.html";
  if (request.method !== "GET" || !request.url.startsWith(siteFolder) || request.cache === "reload") return;
  if (!release.Pages.some((page) => page.URL === name)) {
    event.respondWith(caches.match(name).then((stored) => stored ?? fetch(request)));
  } else if (request.mode === "navigate") {
    event.respondWith(newest(request, name));
    event.waitUntil(sweep());
  }
});
