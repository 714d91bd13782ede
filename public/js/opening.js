// Shows a chapter's opening figure as the builder drew it, for the time until the live one has a result.

/** @type {Map<string, Promise<string>>} */
const openings = new Map();

/** Whether the link leaves every setting as the builder had it. */
const hasUsualSettings = () => [...new URLSearchParams(location.hash.split("?")[1])].every(([name, value]) => name === "figure" || (name === "view" && value === "embed"));

/** The HTML has one after each opening figure, which goes when the program has drawn that. The program may put another inside. */
class OpeningFigure extends HTMLElement {
  connectedCallback() {
    const figure = this.previousElementSibling;
    if (figure?.localName === "figure") new MutationObserver(() => this.remove()).observe(figure, { childList: true });
    this.show();
  }

  async show() {
    const { chapter } = document.documentElement.dataset;
    if (this.closest("section")?.dataset.chapter !== chapter || !(this.closest("figure") || hasUsualSettings())) return this.replaceChildren();
    const room = document.getElementById("main")?.clientWidth ?? 0;
    const width = boot.Widths.findLast((width) => 0.85 * width <= room) ?? boot.Widths[0];
    const address = `${boot.Openings}${chapter}-${width}.pack`;
    if (!openings.has(address)) {
      const file = { URL: address, Size: 0, Length: 1, Integrity: "" };
      // Without it, the figure only shows empty axes for a while.
      openings.set(address, fetchAsset(file, () => {}, false).then((blob) => blob.text(), () => ""));
    }
    this.innerHTML = (await openings.get(address)) ?? "";
  }
}

customElements.define("opening-figure", OpeningFigure);
