// What the page and the service worker share: one cache for each release of each copy of the site.

const siteFolder = new URL(".", location.href).href;
const cachePrefix = `polylab ${siteFolder} `;

/** Marks a cache whose visitor asked for the whole site, so that the next release is stored whole too. */
const wholeMark = "whole";

/**
 * Puts a file in a cache, from an earlier release's if it is unchanged, and only if it is intact.
 * @param {Cache} cache
 * @param {SiteFile} file
 */
async function keep(cache, file) {
  if (await cache.match(file.URL)) return;
  const response = (await caches.match(file.URL)) ?? (await fetch(file.URL, { integrity: file.Integrity, cache: "no-cache" }));
  await cache.put(file.URL, response);
}
