// A worker that downloads for the page: hashing and unpacking megabytes would stall its main thread.

/** @param {MessageEvent<{release: string, file: SiteFile, fresh: boolean}>} event */
self.onmessage = async ({ data: { release, file, fresh }, ports: [page] }) => {
  releaseName = release;
  try {
    const load = file.URL.endsWith(".wasm") ? compile : download;
    page.postMessage({ contents: await load(file, (fraction) => page.postMessage({ fraction }), fresh) });
  } catch (error) {
    page.postMessage({ trouble: /** @type {Error} */ (error).message });
  }
};
