// A worker that downloads for the page: hashing and unpacking megabytes would stall its main thread.

/** @typedef {{release: string, app: SiteFile, file: SiteFile, fresh: boolean}} Order */

/** What the other programs copy from the page's own. @type {Uint8Array | undefined} */
let appRemainder;

/**
 * Downloads a program and compiles it.
 * @param {Order} order
 * @param {(fraction: number) => void} progress
 * @returns {Promise<WebAssembly.Module>}
 */
async function compile(order, progress) {
  const isApp = order.file.URL === order.app.URL;
  const pack = await download(order.file, progress, order.fresh);
  if (!isApp && !appRemainder) await compile({ ...order, file: order.app }, () => {});
  try {
    const { code, remainder } = restoreProgram(new Uint8Array(await pack.arrayBuffer()), (!isApp && appRemainder) || new Uint8Array());
    if (isApp) appRemainder = remainder;
    return await WebAssembly.compile(code);
  } catch {
    throw new Error("unsupported");
  }
}

/** @param {MessageEvent<Order>} event */
self.onmessage = async ({ data: order, ports: [page] }) => {
  releaseName = order.release;
  /** @param {number} fraction */
  const progress = (fraction) => page.postMessage({ fraction });
  try {
    const isProgram = order.file.URL.startsWith("code/");
    page.postMessage({ contents: await (isProgram ? compile(order, progress) : download(order.file, progress, order.fresh)) });
  } catch (error) {
    page.postMessage({ trouble: /** @type {Error} */ (error).message });
  }
  sweep();
};
