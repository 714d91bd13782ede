// Starts the service worker, and stores the rest of the site when asked.

/** @typedef {{missing: number, total: number, storing: boolean, trouble: string}} SiteState */

/** Every file that a chapter can ask for. @type {SiteFile[]} */
let siteFiles = [];
/** @type {(state: SiteState) => void} */
let tellSite = () => {};
let storing = false;

// The service worker deletes no release whose lock is held.
navigator.locks?.request(cachePrefix + releaseName, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});

async function reportSite(trouble = "") {
  const keys = await openCache().then((cache) => cache.keys()).catch(() => []);
  const held = new Set(keys.map((request) => request.url.slice(siteFolder.length)));
  /** @param {SiteFile[]} files */
  const size = (files) => files.reduce((sum, file) => sum + file.Size, 0);
  // The pages are stored last, so with them the pad works offline.
  if (held.has("index.html")) {
    tellSite({ missing: size(siteFiles.filter((file) => !held.has(file.URL))), total: size(siteFiles), storing, trouble });
  }
}

/** @param {(state: SiteState) => void} tell */
async function watchSite(tell) {
  tellSite = tell;
  // Waiting for the page's own downloads saves the service worker from repeating them. A short computation goes first too.
  const patience = performance.now() + 10_000;
  const busy = () => downloading || (performance.now() < patience && document.querySelector("figure[data-state=running]"));
  for (let quiet = 0; quiet < 3; quiet = busy() ? 0 : quiet + 1) await new Promise((resolve) => setTimeout(resolve, 100));
  try {
    navigator.serviceWorker.addEventListener("controllerchange", () => reportSite());
    await navigator.serviceWorker.register("service.js");
    await reportSite();
  } catch {
    // The page goes on saying that it is not stored.
  }
}

async function storeSite() {
  let trouble = "";
  storing = true;
  try {
    const cache = await openCache();
    for (const file of siteFiles) {
      await keep(cache, file);
      await reportSite();
    }
    await cache.put(wholeMark, new Response(""));
  } catch (error) {
    trouble = error instanceof DOMException && error.name !== "NetworkError" ? "full" : "network";
  }
  storing = false;
  await reportSite(trouble);
}
