// Gets the program's assets through the fetcher.

/**
 * @type {{Release: string, Helpers: string, Style: string, Worker: string, Fetcher: string, Openings: string, Widths: number[],
 *   App: SiteFile, Lab: SiteFile, Catalog: SiteFile, Later: SiteFile}}
 */
const boot = JSON.parse(document.getElementById("files")?.textContent ?? "");
releaseName = boot.Release;

/** @type {Worker | undefined} */
let fetcher;
let downloading = 0;

/**
 * Resolves to what `obtain` in fetcher.js returns. It rejects with the name of the trouble.
 * @param {SiteFile} file
 * @param {(fraction: number) => void} progress
 * @param {boolean} fresh
 * @param {SiteFile} [next] a program to start on straight afterwards
 */
async function fetchAsset(file, progress, fresh, next) {
  const worker = (fetcher ??= new Worker(boot.Fetcher));
  const { port1, port2 } = new MessageChannel();
  const settled = new AbortController();
  downloading++;
  return new Promise((resolve, reject) => {
    worker.addEventListener("error", () => {
      fetcher = undefined;
      reject(new Error("network"));
    }, { signal: settled.signal });
    port1.onmessage = ({ data: { fraction, contents, trouble } }) => {
      if (trouble) reject(new Error(trouble));
      else if (contents) resolve(contents);
      else progress(fraction);
    };
    worker.postMessage({ release: releaseName, app: boot.App, file, fresh, next }, [port2]);
  }).finally(() => {
    downloading--;
    settled.abort();
    port1.close();
  });
}
