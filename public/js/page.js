// Shows the link's chapter at once, then loads the program that runs the page.

Object.assign(globalThis, { role: "page" });

const root = document.documentElement;

/** Follows the link, until the program does. */
function showLink() {
  if ("polylab" in globalThis) return;
  const linked = location.hash.slice(1).split("?")[0].toLowerCase();
  const chapters = (root.dataset.chapters ?? "").split(" ");
  root.dataset.chapter = chapters.includes(linked) ? linked : chapters[0];
  root.dataset.view = /[?&]view=(present|embed|lessons|worksheet)/.exec(location.hash)?.[1] ?? "page";
  root.dataset.lesson = /[?&](lesson=|view=lessons)/.test(location.hash) ? "bare" : "none";
  for (const figure of document.querySelectorAll("opening-figure")) /** @type {OpeningFigure} */ (figure).show();
}
showLink();
addEventListener("hashchange", showLink);

addEventListener("click", ({ target }) => {
  const anchor = target instanceof Element && target.closest("a[hreflang]");
  if (anchor instanceof HTMLAnchorElement) anchor.hash = location.hash;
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

/** The addresses of the scripts and styles that have been added. @type {Map<string, Promise<unknown>>} */
const added = new Map();

/**
 * Adds a script or a stylesheet that only the program needs, unless it is there.
 * @param {string} address
 */
function include(address) {
  const [tag, source] = address.endsWith(".css") ? ["link", { rel: "stylesheet", href: address }] : ["script", { src: address }];
  if (!added.has(address)) {
    added.set(address, new Promise((onload, reject) => {
      const onerror = () => {
        added.delete(address);
        reject(new Error("network"));
      };
      document.head.append(Object.assign(document.createElement(tag), source, { onload, onerror }));
    }));
  }
  return added.get(address);
}

/** Puts in the fine print and the diagrams, which the HTML leaves out. @param {boolean} fresh */
async function completeText(fresh) {
  const pieces = JSON.parse(await (await fetchAsset(boot.Later, () => {}, fresh)).text());
  for (const place of document.querySelectorAll("[data-later]")) place.innerHTML = pieces[Number(place.getAttribute("data-later"))];
}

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
    const [program, catalog] = await Promise.all([
      fetchAsset(boot.App, (fraction) => (bar.value = fraction), fresh, root.dataset.chapters?.startsWith(`${root.dataset.chapter} `) ? undefined : boot.Lab),
      fetchAsset(boot.Catalog, () => {}, fresh),
      include(boot.Helpers),
      include(boot.Style),
      completeText(fresh),
    ]);
    await runProgram(program, catalog);
    retry.onclick = () => (carry(), location.reload());
    say("crashed");
  } catch (error) {
    say(error instanceof Error ? error.message : "unsupported");
  }
}

addEventListener("DOMContentLoaded", () => start(false));
