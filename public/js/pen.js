// Follows a mouse, pen or finger on the pad. This starts with the HTML, so that
// the visitor can draw while the program is still downloading.

/** @typedef {{phase: "down" | "move" | "up", points: number[]}} Pen points are x, y, … in fractions of the pad */

/** Sets the pen for a context whose unit is the pad's side. @param {CanvasRenderingContext2D} context */
function dipPen(context) {
  Object.assign(context, { strokeStyle: "#fff", lineWidth: 0.05, lineCap: "round", lineJoin: "round" });
  context.beginPath();
}

/** @type {Pen[]} */
const earlyInk = [];

/** Until the program takes over, the ink is drawn here and kept for it. @param {Pen} pen */
let hearPen = (pen) => {
  const pad = /** @type {HTMLCanvasElement} */ (document.getElementById("pad"));
  document.querySelector(".demo")?.classList.add("over");
  if (earlyInk.length === 0) pad.width = pad.height = pad.clientWidth * devicePixelRatio;
  const context = /** @type {CanvasRenderingContext2D} */ (pad.getContext("2d"));
  const [x, y] = (pen.phase === "down" ? pen : earlyInk[earlyInk.length - 1]).points.slice(-2);
  context.setTransform(pad.width, 0, 0, pad.width, 0, 0);
  dipPen(context);
  context.moveTo(x - 1e-4, y);
  for (let i = 0; i < pen.points.length; i += 2) context.lineTo(pen.points[i], pen.points[i + 1]);
  context.stroke();
  earlyInk.push(pen);
};

/** @param {(pen: Pen) => void} hear */
function followPen(hear) {
  queueMicrotask(() => {
    earlyInk.splice(0).forEach((pen) => hear(pen));
    hearPen = hear;
  });
}

/** The event that began the stroke. Only a pen, or a new first touch of the same kind, takes over from it. @type {PointerEvent | undefined} */
let stroke;

/** @param {PointerEvent} event */
function trackPen(event) {
  const pad = document.getElementById("pad");
  const mayStart = !stroke || event.pointerType === "pen" || (event.isPrimary && event.pointerType === stroke.pointerType);
  const starts = event.type === "pointerdown" && event.target === pad && event.button === 0 && mayStart;
  if (!pad || !(starts || (event.type !== "pointerdown" && event.pointerId === stroke?.pointerId))) return;
  const box = pad.getBoundingClientRect();
  /** @param {number} fraction */
  const within = (fraction) => Math.round(Math.min(Math.max(fraction, 0), 1) * 1e4) / 1e4;
  const finer = event.getCoalescedEvents?.() ?? [];
  const points = (finer.length ? finer : [event]).flatMap((e) => [within((e.clientX - box.left) / box.width), within((e.clientY - box.top) / box.height)]);
  if (starts) {
    stroke = event;
    hearPen({ phase: "down", points });
    event.preventDefault();
    if (event.isTrusted) pad.setPointerCapture(event.pointerId);
  } else if (event.type === "pointermove") {
    hearPen({ phase: "move", points });
  } else {
    stroke = undefined;
    hearPen({ phase: "up", points: [] });
  }
}

for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) addEventListener(type, trackPen);

// touch-action stops the scrolling but not the gesture. Chromium takes a quick stroke for a fling, and spends the next tap
// on stopping it; iPadOS takes a pencil's for handwriting, and drops it.
addEventListener("touchmove", (event) => {
  if (event.target instanceof Element && event.target.id === "pad" && event.cancelable) event.preventDefault();
}, { passive: false });
