// Downloads the site's files, and keeps them for use offline.

/**
 * Fetches a file and checks its hash. It rejects with the message "network", "missing" or "damaged".
 * @param {SiteFile} file
 * @param {(fraction: number) => void} progress
 * @param {boolean} fresh whether to go past every cache
 */
async function fetchIntact(file, progress, fresh) {
  let trouble = "network";
  let address = "";
  try {
    const response = await fetch(file.URL, { cache: fresh ? "reload" : "default" });
    if (response.status === 404) trouble = "missing";
    if (!response.ok || !response.body) throw new Error();
    let arrived = 0;
    let told = 0;
    const counter = new TransformStream({
      transform(chunk, out) {
        arrived += chunk.length;
        if (performance.now() - told > 100) {
          told = performance.now();
          progress(Math.min(arrived / file.Length, 1));
        }
        out.enqueue(chunk);
      },
    });
    const blob = await new Response(response.body.pipeThrough(counter)).blob();
    // A fetch that checks a hash gives no progress, so the check is a second one, from memory.
    trouble = "damaged";
    address = URL.createObjectURL(blob);
    (await fetch(address, { integrity: file.Integrity })).body?.cancel();
    await openCache().then((cache) => cache.put(file.URL, new Response(blob))).catch(() => {});
    return blob;
  } catch {
    throw new Error(trouble);
  } finally {
    URL.revokeObjectURL(address);
  }
}

/** Downloads a file, which is gzipped under a neutral name, and unpacks it. @type {typeof fetchIntact} */
async function download(file, progress, fresh) {
  const packed = await fetchIntact(file, progress, fresh);
  try {
    return await new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
  } catch {
    throw new Error("unsupported");
  }
}
