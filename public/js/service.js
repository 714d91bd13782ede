// The service worker. Every file but the pages has its hash in its name, so a
// page can only ever load its own release. A release installs whole or not at all.

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
releaseName = release.Name;
const cacheName = cachePrefix + releaseName;

const ownCaches = async () => (await caches.keys()).filter((name) => name.startsWith(cachePrefix));

async function install() {
  const cache = await openCache();
  const whole = await caches.match(wholeMark);
  for (const file of whole ? [...release.Core, ...release.Rest] : release.Core) await keep(cache, file);
  if (whole) await cache.put(wholeMark, whole);
  for (const page of release.Pages) await cache.put(page.URL, await fetchWhole(page));
  await service.skipWaiting();
}

/** Deletes earlier releases, except any that a tab is showing: each holds a lock with its cache's name. */
async function sweep() {
  const names = await ownCaches();
  const { held = [] } = await navigator.locks.query();
  const earlier = names.slice(0, Math.max(names.indexOf(cacheName), 0));
  await Promise.all(earlier.filter((name) => !held.some((lock) => lock.name === name)).map((name) => caches.delete(name)));
}

/**
 * Asks the network for a page, so that a new release shows at once, and falls back on this release's.
 * @param {Request} request
 * @param {string} page
 * @param {Promise<void>} checked settles once it is known whether the site has gone
 */
async function newest(request, page, checked) {
  const stored = await caches.match(page, { cacheName });
  const fresh = fetch(request, { cache: "no-cache" });
  if (!stored) return fresh;
  const answer = fresh.then(async (response) => {
    if (response.status < 400) return response;
    await checked;
    return retired ? response : stored;
  }, () => stored);
  // On loopback a server that is down refuses at once, so a slow one is alive, and may be another app.
  if (isLoopback) return answer;
  return Promise.race([answer, new Promise((resolve) => setTimeout(resolve, 3000, stored))]);
}

service.addEventListener("install", (event) => event.waitUntil(install()));
service.addEventListener("activate", (event) => event.waitUntil(service.clients.claim().then(sweep)));
service.addEventListener("fetch", (event) => {
  const { request } = event;
  const name = request.url.replace(/[?#].*/, "").slice(siteFolder.length) || "index.html";
  if (retired || request.method !== "GET" || !request.url.startsWith(siteFolder)) return;
  const navigates = request.mode === "navigate";
  const checked = navigates ? retireIfGone() : Promise.resolve();
  if (navigates) event.waitUntil(Promise.all([checked, sweep()]));
  if (request.cache === "reload") return;
  const page = release.Pages.find((page) => [name, `${name}.html`].includes(page.URL));
  if (!page) {
    event.respondWith(caches.match(name).then((stored) => stored ?? fetch(request)));
  } else if (navigates) {
    event.respondWith(newest(request, page.URL, checked));
  }
});
