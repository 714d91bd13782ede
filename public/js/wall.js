// The frame of the noise wall. It runs wasm/wall, and passes messages between that and the page:
//
//   to the page    {wall: "hello"}, {wall: "ready"}, {wall: "pick", tile}, {wall: "failed"}
//   from the page  {module}, after "hello"; {scene, tile}, after "ready"
(() => {
  /** @param {{wall: string, tile?: number}} message */
  const tell = (message) => parent.postMessage(message, location.origin);

  // Ebiten asks for the next animation frame at the end of each one, for ever.
  // Its request is held here until there is something new to draw.
  const animate = window.requestAnimationFrame.bind(window);
  /** @type {FrameRequestCallback | undefined} */
  let held;
  let stale = true;
  const release = () => {
    if (held && stale) {
      animate(held);
      held = undefined;
      stale = false;
    }
  };
  window.requestAnimationFrame = (callback) => {
    held = callback;
    release();
    return 0;
  };
  const redraw = () => {
    stale = true;
    release();
  };

  // The body is measured in the screen's own pixels, and scaled to fit: see noise.css.
  const followRatio = () => {
    document.body.style.setProperty("--ratio", String(devicePixelRatio));
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followRatio, { once: true });
  };
  followRatio();
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);

  // Asked once for its gamepads, a browser polls them from then on.
  navigator.getGamepads = () => [];
  // The keyboard stays with the page.
  addEventListener("mousedown", (event) => event.preventDefault());
  // Ebiten would reload the frame, perhaps without end.
  addEventListener("webglcontextlost", (event) => {
    event.stopPropagation();
    tell({ wall: "failed" });
  }, true);

  /** @type {((scene: Uint8Array, tile: number) => void) | undefined} */
  let show;

  /**
   * Go calls this once it can take scenes.
   * @param {(scene: Uint8Array, tile: number) => void} showScene
   * @param {(x: number, y: number) => number} hit gives the tile at a pixel, or 0
   */
  const listen = (showScene, hit) => {
    show = showScene;
    // An inert canvas gets no pointer, wheel or focus, all of which ebiten would swallow.
    document.querySelector("canvas")?.toggleAttribute("inert", true);
    document.body.addEventListener("click", (event) => {
      const tile = hit(event.clientX * devicePixelRatio, event.clientY * devicePixelRatio);
      if (tile) tell({ wall: "pick", tile });
    });
    tell({ wall: "ready" });
  };
  Object.assign(window, { frame: { listen } });

  /** @param {WebAssembly.Module} module */
  const run = async (module) => {
    try {
      const go = new Go();
      await go.run(await WebAssembly.instantiate(module, go.importObject));
    } finally {
      tell({ wall: "failed" });
    }
  };

  addEventListener("message", ({ source, origin, data }) => {
    if (source !== parent || origin !== location.origin) return;
    if (data.module) run(data.module);
    if (data.scene && show) {
      show(data.scene, data.tile);
      redraw();
    }
  });

  const probe = document.createElement("canvas").getContext("webgl2");
  probe?.getExtension("WEBGL_lose_context")?.loseContext();
  tell({ wall: probe ? "hello" : "failed" });
})();
