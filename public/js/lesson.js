// Puts a lesson's text into a link, and reads it from there or from a file.

/**
 * Deflates a text, and spells that in base 64 for URLs.
 * @param {string} text
 */
async function packLesson(text) {
  const deflated = await new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const letters = Array.from(new Uint8Array(deflated), (byte) => String.fromCharCode(byte));
  return btoa(letters.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * Undoes packLesson. It stops once it is past a limit, however much would follow.
 * @param {string} packed
 * @param {number} most
 */
async function inflateLesson(packed, most) {
  const deflated = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
  // The browser inflates all that it is given, up to a thousandfold, so it is given little at a time.
  const step = 1024;
  let fed = 0;
  const feed = new ReadableStream({
    pull: (out) => (fed < deflated.length ? out.enqueue(deflated.slice(fed, (fed += step))) : out.close()),
  });
  const reader = feed.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts = [];
  for (let size = 0; size <= most; ) {
    const { value, done } = await reader.read();
    if (done) break;
    parts.push(value);
    size += value.length;
  }
  reader.cancel().catch(() => {});
  return new Blob(parts);
}

/**
 * Returns the text of a file or of a link's lesson, up to a limit, and its size in bytes.
 * @param {Blob | string} source
 * @param {number} most
 */
async function readLesson(source, most) {
  const file = source instanceof Blob ? source : await inflateLesson(source, most);
  const reader = new FileReader();
  await new Promise((onload, onerror) => Object.assign(reader, { onload, onerror }).readAsText(file.slice(0, most)));
  return { text: reader.result, size: file.size };
}
