// Says what a sandboxed frame forbids. Browsers do so only in the console.

const isFramed = parent !== self;

/**
 * Whether the frames around the page grant a permission. It is undefined if one of them is another site's, which hides it.
 * @param {string} permission
 * @param {Window} inner
 * @returns {boolean | undefined}
 */
function isGranted(permission, inner = window) {
  if (inner.parent === inner) return true;
  const frame = /** @type {HTMLIFrameElement | null} */ (inner.frameElement);
  if (!frame) return undefined;
  if (frame.hasAttribute("sandbox") && !frame.sandbox.contains(permission)) return false;
  return isGranted(permission, inner.parent);
}

/** @param {"downloads" | "unsure" | "popups"} phrase one of the notice's data attributes */
function tellOfFrame(phrase) {
  const notice = /** @type {HTMLElement} */ (document.getElementById("framed"));
  const [text, address, dismiss] = /** @type {HTMLElement[]} */ ([...notice.querySelectorAll("span, code, button")]);
  text.textContent = notice.dataset[phrase] ?? "";
  address.textContent = location.href;
  dismiss.onclick = () => (notice.hidden = true);
  notice.hidden = false;
}

let warnedOfDownloads = false;

/** Says so if the frame forbids downloads, and once if it may. */
function checkDownloads() {
  const granted = isGranted("allow-downloads");
  if (granted === false) tellOfFrame("downloads");
  if (granted === undefined && !warnedOfDownloads) tellOfFrame("unsure");
  warnedOfDownloads = true;
}

// A link to a new tab fails in silence, whereas open() tells.
addEventListener("click", (event) => {
  const anchor = event.target instanceof Element && event.target.closest("a[target=_blank]");
  if (!isFramed || !(anchor instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const tab = open(anchor.href);
  if (tab) tab.opener = null;
  else tellOfFrame("popups");
});
