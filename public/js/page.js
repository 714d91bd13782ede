// Shows the link's chapter at once, then loads the program that runs the page.

Object.assign(globalThis, { role: "page" });

const root = document.documentElement;
const linked = location.hash.slice(1).split("?")[0].toLowerCase();
const chapters = (root.dataset.chapters ?? "").split(" ");
root.dataset.chapter = chapters.includes(linked) ? linked : chapters[0];
root.dataset.view = /[?&]view=(present|embed|lessons|worksheet)/.exec(location.hash)?.[1] ?? "page";
root.dataset.lesson = /[?&](lesson=|view=lessons)/.test(location.hash) ? "bare" : "none";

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

addEventListener("click", ({ target }) => {
  const anchor = target instanceof Element && target.closest("a[hreflang]");
  if (anchor instanceof HTMLAnchorElement) {
    anchor.hash = location.hash;
    carry();
  }
  if (target instanceof Element && target.id === "skip") document.getElementById("main")?.focus();
});

/** Brings the chapter's name into sight, where the menu scrolls. */
function showInMenu() {
  const [menu, name] = [document.querySelector("nav"), document.getElementById(`nav-${root.dataset.chapter}`)];
  if (menu && name) menu.scrollLeft += name.getBoundingClientRect().left - (menu.clientWidth - name.clientWidth) / 2;
}
addEventListener("DOMContentLoaded", showInMenu);
new MutationObserver(showInMenu).observe(root, { attributeFilter: ["data-chapter"] });

/** Names what keeps the page from fetching its own files, which no retry would mend. */
function obstacleToLoading() {
  if (location.protocol === "file:") return "file";
  return origin === "null" ? "origin" : "";
}

/** @type {ReturnType<typeof openAlbum> | undefined} */
let album;

/** @param {boolean} fresh */
async function start(fresh) {
  const panel = /** @type {HTMLElement} */ (document.getElementById("boot"));
  const [text, bar, retry] = /** @type {[HTMLElement, HTMLProgressElement, HTMLButtonElement]} */ ([...panel.children]);
  /** @param {string} phrase one of the panel's data attributes */
  const say = (phrase) => {
    const failed = phrase !== "loading";
    text.textContent = panel.dataset[phrase] ?? panel.dataset.unsupported ?? "";
    [panel.hidden, bar.hidden, retry.hidden] = [false, failed, !failed];
    for (const figure of document.querySelectorAll(`section[data-chapter="${root.dataset.chapter}"] figure`)) {
      figure.setAttribute("data-state", failed ? "failed" : "idle");
    }
  };
  const obstacle = obstacleToLoading();
  if (obstacle) {
    say(obstacle);
    if (obstacle === "origin") text.append(" ", location.href);
    retry.hidden = true;
    return;
  }
  say("loading");
  retry.onclick = () => start(true);
  try {
    const [program, packed] = await Promise.all([
      compile(boot.App, (fraction) => (bar.value = fraction), fresh),
      download(boot.Catalog, () => {}, fresh),
    ]);
    const catalog = new Uint8Array(await packed.arrayBuffer());
    const { Assets, Book } = JSON.parse(await packed.text());
    siteFiles = Object.values(Assets);
    album ??= openAlbum(Book.Phrases);
    const polylab = { program, catalog, fetchAsset, visit, isFrom, work, save, copy, filesOf, picked, album, noteDrawing, carried, followPen, dipPen, watchSite, storeSite, packLesson, readLesson };
    Object.assign(globalThis, { polylab });
    const go = new Go();
    await go.run(await WebAssembly.instantiate(program, go.importObject));
    retry.onclick = () => (carry(), location.reload());
    say("crashed");
  } catch (error) {
    say(error instanceof Error ? error.message : "unsupported");
  }
}

addEventListener("DOMContentLoaded", () => start(false));
