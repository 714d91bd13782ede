// Shows a chapter's opening figure as the builder drew it, for the time until the live one has a result.

/** @type {Map<string, Promise<string>>} */
const openings = new Map();

/** Whether the link shows a figure, with every setting as the builder had it. @param {string} id */
function showsAsUsual(id) {
  const query = new URLSearchParams(location.hash.split("?")[1]);
  const named = query.get("figure");
  return [...query].every(([name, value]) => name === "figure" || (name === "view" && value === "embed" && (!named || id.endsWith(`-${named}`))));
}

/** The HTML has one after each opening figure, which goes when the program has drawn that. The program may put another inside. */
class OpeningFigure extends HTMLElement {
  connectedCallback() {
    const figure = this.previousElementSibling;
    if (figure?.localName === "figure") new MutationObserver(() => this.remove()).observe(figure, { childList: true });
    this.show();
  }

  async show() {
    const { chapter } = document.documentElement.dataset;
    const fits = () => this.closest("section")?.dataset.chapter === document.documentElement.dataset.chapter &&
      (this.closest("figure") || showsAsUsual(this.previousElementSibling?.id ?? ""));
    if (!fits()) return this.replaceChildren();
    const room = document.getElementById("main")?.clientWidth ?? 0;
    const width = boot.Widths.findLast((width) => 0.85 * width <= room) ?? boot.Widths[0];
    const address = `${boot.Openings}${chapter}-${width}.pack`;
    if (!openings.has(address)) {
      const file = { URL: address, Size: 0, Length: 1, Integrity: "" };
      // Without it, the figure only shows empty axes for a while.
      openings.set(address, fetchAsset(file, () => {}, false).then((blob) => blob.text(), () => ""));
    }
    const markup = await openings.get(address);
    // The link may have changed meanwhile.
    if (fits()) this.innerHTML = markup ?? "";
  }
}

customElements.define("opening-figure", OpeningFigure);
