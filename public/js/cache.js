// What the page and the service worker share: one cache for each release of each copy of the site.

const siteFolder = new URL(".", location.href).href;
const cachePrefix = `polylab ${siteFolder} `;

/** The name of the release that this script belongs to. @type {string} */
var releaseName = "";

/** This release's cache. It is rejected on an insecure origin, or where storage is denied. */
const openCache = async () => caches.open(cachePrefix + releaseName);

/** Marks a cache whose visitor asked for the whole site, so that the next release is stored whole too. */
const wholeMark = "whole";

/**
 * Fetches a file if it is intact. The response is made anew, because a frame
 * refuses one that was redirected, as some hosts do every .html.
 * @param {SiteFile} file
 */
async function fetchWhole(file) {
  const response = await fetch(file.URL, { integrity: file.Integrity, cache: "no-cache" });
  return new Response(await response.blob());
}

/**
 * Puts a file in a cache, from an earlier release's if it is unchanged.
 * @param {Cache} cache
 * @param {SiteFile} file
 */
async function keep(cache, file) {
  if (!(await cache.match(file.URL))) await cache.put(file.URL, (await caches.match(file.URL)) ?? (await fetchWhole(file)));
}
