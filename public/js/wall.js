// The frame of the noise wall. It lends its canvas to painter.js, and passes messages between that and the page:
//
//   to the page    {wall: "hello"}, {wall: "ready"}, {wall: "pick", tile}, {wall: "zoom", steps}, {wall: "failed"}
//   from the page  {module}, after "hello"; {scene, tile, differ}, after "ready"

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const darkness = matchMedia("(prefers-color-scheme: dark)");
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {{wall: string, tile?: number, steps?: number}} message */
const tell = (message) => parent.postMessage(message, location.origin);

/** @type {Worker | undefined} */
let painter;

/** Tells the painter the frame's size, in the screen's own pixels, and its colour scheme. */
function describe() {
  const [width, height] = [innerWidth, innerHeight].map((side) => Math.max(Math.round(side * devicePixelRatio), 1));
  painter?.postMessage({ look: { width, height, dark: darkness.matches, calm: calm.matches } });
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

/** How far the present gesture has shrunk the tiles since its last step, as a logarithm. */
let shrunk = 0;
/** The distance between two fingers on the wall. */
let spread = 0;

/** @param {number} amount */
function shrink(amount) {
  shrunk += amount;
  if (Math.abs(shrunk) < 0.3) return;
  tell({ wall: "zoom", steps: Math.sign(shrunk) });
  shrunk = 0;
}

/** @param {TouchEvent} event */
function pinch(event) {
  if (event.touches.length !== 2) return;
  if (event.cancelable) event.preventDefault();
  const [a, b] = [event.touches[0], event.touches[1]];
  const now = Math.max(Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY), 1);
  if (event.type === "touchmove" && spread) shrink(Math.log(spread / now));
  spread = now;
}

/** @param {WheelEvent} event */
function wheel(event) {
  if (!event.ctrlKey) return;
  event.preventDefault();
  shrink(event.deltaY / 100);
}

addEventListener("wheel", wheel, { passive: false });
addEventListener("touchstart", pinch);
addEventListener("touchmove", pinch, { passive: false });
calm.addEventListener("change", describe);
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
