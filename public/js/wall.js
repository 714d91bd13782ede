// The frame of the noise wall. It lends its canvas to painter.js, and passes messages between that and the page:
//
//   to the page    {wall: "hello"}, {wall: "ready"}, {wall: "pick", tile}, {wall: "failed"}
//   from the page  {module}, after "hello"; {scene, tile}, after "ready"

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const darkness = matchMedia("(prefers-color-scheme: dark)");

/** @param {{wall: string, tile?: number}} message */
const tell = (message) => parent.postMessage(message, location.origin);

/** @type {Worker | undefined} */
let painter;

/** Tells the painter the frame's size, in the screen's own pixels, and its colour scheme. */
function describe() {
  const [width, height] = [innerWidth, innerHeight].map((side) => Math.max(Math.round(side * devicePixelRatio), 1));
  painter?.postMessage({ look: { width, height, dark: darkness.matches } });
}

function followRatio() {
  describe();
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followRatio, { once: true });
}

/** @param {WebAssembly.Module} module */
function start(module) {
  painter = new Worker(canvas.dataset.painter ?? "", { name: "painter" });
  painter.onmessage = ({ data }) => tell(data);
  painter.onerror = (event) => {
    event.preventDefault();
    tell({ wall: "failed" });
  };
  followRatio();
  const surface = canvas.transferControlToOffscreen();
  painter.postMessage({ module, surface }, [surface]);
}

addEventListener("resize", describe);
darkness.addEventListener("change", describe);
// The keyboard stays with the page.
addEventListener("mousedown", (event) => event.preventDefault());
addEventListener("click", (event) => painter?.postMessage({ click: [event.clientX * devicePixelRatio, event.clientY * devicePixelRatio] }));
addEventListener("message", ({ source, origin, data }) => {
  if (source !== parent || origin !== location.origin) return;
  if (data.module) start(data.module);
  else painter?.postMessage(data);
});

tell({ wall: "hello" });
