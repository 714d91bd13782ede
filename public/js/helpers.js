// Runs the page's program, and gives it what it needs of the scripts.

/** The link that a held slider or key has reached, and that is not yet in the address bar. */
let pendingLink = "";
let keyRepeats = false;
addEventListener("keydown", (event) => (keyRepeats = event.repeat), true);
addEventListener("keyup", () => (keyRepeats = false), true);
addEventListener("popstate", () => (pendingLink = ""));

/**
 * @param {"pushState" | "replaceState"} method
 * @param {string} fragment
 */
function record(method, fragment) {
  pendingLink = "";
  try {
    if (fragment) history[method](null, "", fragment);
  } catch {
    // Safari and Firefox throw if this is done too often. The next change brings the address up to date.
  }
}

/**
 * Puts a link in the address bar. The moves of a held slider or key are gathered into one entry.
 * @param {string} fragment
 * @param {boolean} replace
 */
function visit(fragment, replace) {
  if (replace || keyRepeats) {
    if (!pendingLink) setTimeout(() => record("replaceState", pendingLink), 150);
    pendingLink = fragment;
  } else {
    record("replaceState", pendingLink);
    record("pushState", fragment);
  }
}

/**
 * @param {MessageEvent} event
 * @param {HTMLIFrameElement} frame
 */
const isFrom = (event, frame) => event.source === frame.contentWindow && event.origin === location.origin;

addEventListener("click", ({ target }) => target instanceof Element && target.closest("a[hreflang]") && carry());

/** @type {ReturnType<typeof openAlbum> | undefined} */
let album;

/**
 * Resolves if the program ever ends.
 * @param {WebAssembly.Module} program
 * @param {Blob} packed the catalogue
 */
async function runProgram(program, packed) {
  const catalog = new Uint8Array(await packed.arrayBuffer());
  const { Assets, Book } = JSON.parse(await packed.text());
  siteFiles = Object.values(Assets);
  album ??= openAlbum(Book.Phrases);
  const polylab = { program, catalog, fetchAsset, visit, isFrom, work, save, copy, filesOf, picked, album, noteDrawing, carried, followPen, dipPen, watchSite, storeSite, packLesson, readLesson };
  Object.assign(globalThis, { polylab });
  const go = new Go();
  await go.run(await WebAssembly.instantiate(program, go.importObject));
}
