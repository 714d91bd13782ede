// A worker that downloads for the page: hashing and unpacking megabytes would stall its main thread.

/** @typedef {{release: string, app: SiteFile, file: SiteFile, fresh: boolean, next?: SiteFile}} Order next is a program that will be asked for soon */

/** What the other programs copy from the page's own. @type {Uint8Array | undefined} */
let appRemainder;

/** The program that was begun before it was asked for. @type {{address: string, module: Promise<WebAssembly.Module | void>, progress: (fraction: number) => void} | undefined} */
let early;

/** In Firefox a large Blob that went through a port can be read only while its original lives. @type {unknown[]} */
const originals = [];

/**
 * Downloads a program and compiles it.
 * @param {Order} order
 * @param {(fraction: number) => void} progress
 * @returns {Promise<WebAssembly.Module>}
 */
async function compile(order, progress) {
  if (early?.address === order.file.URL) {
    early.progress = progress;
    const module = await early.module;
    early = undefined;
    if (module) return module;
  }
  const isApp = order.file.URL === order.app.URL;
  const pack = new Uint8Array(await (order.file.Pack ?? await download(order.file, progress, order.fresh)).arrayBuffer());
  if (order.next) {
    const module = compile({ ...order, file: order.next, next: undefined }, (fraction) => early?.progress(fraction)).catch(() => {});
    early = { address: order.next.URL, module, progress: () => {} };
  }
  if (!isApp && !appRemainder) await compile({ ...order, file: order.app }, () => {});
  try {
    const { code, remainder } = restoreProgram(pack, (!isApp && appRemainder) || new Uint8Array());
    if (isApp) appRemainder = remainder;
    return await WebAssembly.compile(code);
  } catch {
    throw new Error("unsupported");
  }
}

/**
 * Returns data unpacked, and a program compiled. The wall's takes much memory and may be fetched long
 * before it is shown, so it comes back as a file with its pack, to be ordered again.
 * @param {Order} order
 * @param {(fraction: number) => void} progress
 */
async function obtain(order, progress) {
  const { file, fresh } = order;
  if (!file.URL.startsWith("code/")) return download(file, progress, fresh);
  if (file.URL.startsWith("code/wall") && !file.Pack) return { ...file, Pack: await download(file, progress, fresh) };
  return compile(order, progress);
}

/** @param {MessageEvent<Order>} event */
self.onmessage = async ({ data: order, ports: [page] }) => {
  releaseName = order.release;
  /** @param {number} fraction */
  const progress = (fraction) => page.postMessage({ fraction });
  try {
    const contents = await obtain(order, progress);
    if (!(contents instanceof WebAssembly.Module)) originals.push(contents);
    page.postMessage({ contents });
  } catch (error) {
    page.postMessage({ trouble: /** @type {Error} */ (error).message });
  }
  sweep();
};
