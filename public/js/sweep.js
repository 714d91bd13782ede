// Gives back the memory of the buffers that a worker has done with.

/**
 * Chromium frees dead buffers only once they add up to 64 MB in each worker. One that is never
 * written takes no memory but counts as much, and the collection starts at the next allocation.
 */
function sweep() {
  if (!navigator.userAgent.includes("Chrome/")) return;
  setTimeout(() => {
    try {
      for (const bytes of [96 << 20, 8]) new ArrayBuffer(bytes);
    } catch {
      // With no addresses to spare, it has collected them already.
    }
  });
}
