// A worker that runs wasm/wall on the frame's canvas. Ebiten starts in one task of
// a third of a second, and waits for the graphics card, so it is kept off the main thread.

/** The frame's size and colour scheme, and whether motion is unwelcome, which Go reads. */
var look = { width: 1, height: 1, dark: false, calm: false };

const fail = () => postMessage({ wall: "failed" });

// Ebiten asks for the next animation frame at the end of each one, for ever.
// Its request is held here until there is something new to draw.
const animate = requestAnimationFrame.bind(self);
/** @type {FrameRequestCallback | undefined} */
let held;
let stale = true;

function proceed() {
  if (held && stale) {
    animate(held);
    [held, stale] = [undefined, false];
  }
}

/** Lets one more frame be drawn. Go calls this too, while it zooms. */
function redraw() {
  stale = true;
  proceed();
}

self.requestAnimationFrame = (callback) => {
  held = callback;
  proceed();
  return 0;
};

/**
 * Stands in for the parts of a window that ebiten uses: see its internal/ui/ui_js.go.
 * @param {OffscreenCanvas} surface
 */
function furnish(surface) {
  const ignore = () => {};
  const element = () => ({ style: {}, appendChild: ignore, setAttribute: ignore });
  class Document extends EventTarget {
    head = element();
    documentElement = element();
    body = { ...element(), get clientWidth() { return look.width; }, get clientHeight() { return look.height; } };
    get hidden() { return false; }
    hasFocus = () => true;
    createElement = (/** @type {string} */ tag) => (tag === "canvas" ? Object.assign(surface, element()) : element());
  }
  Object.assign(self, { window: self, Document, document: new Document() });
  Object.assign(navigator, { getGamepads: () => [] });
  // Ebiten's own listener would reload the page.
  surface.addEventListener("webglcontextlost", (event) => {
    event.stopImmediatePropagation();
    fail();
  });
}

/** @typedef {{show: (scene: Uint8Array, tile: number, differ: boolean) => void, hit: (x: number, y: number) => number}} Game */
/** @type {Game | undefined} */
let game;

/**
 * Go calls this once it can take scenes.
 * @param {Game} offered hit gives the tile at a pixel, or 0
 */
function offer(offered) {
  game = offered;
  postMessage({ wall: "ready" });
}

/**
 * Settles only if the wall cannot be drawn.
 * @param {WebAssembly.Module} module
 * @param {OffscreenCanvas} surface
 */
async function run(module, surface) {
  const probe = new OffscreenCanvas(1, 1).getContext("webgl2");
  if (!probe) return;
  probe.getExtension("WEBGL_lose_context")?.loseContext();
  furnish(surface);
  const go = new Go();
  await go.run(await WebAssembly.instantiate(module, go.importObject));
}

self.onmessageerror = fail;
self.onmessage = ({ data }) => {
  if (data.module) {
    run(data.module, data.surface).then(fail, fail);
  } else if (data.look) {
    look = data.look;
    // This has ebiten size the canvas and draw at once.
    dispatchEvent(new Event("resize"));
  } else if (data.scene) {
    game?.show(data.scene, data.tile, data.differ);
    redraw();
  } else {
    const tile = game?.hit(data.click[0], data.click[1]);
    if (tile) postMessage({ wall: "pick", tile });
  }
};
