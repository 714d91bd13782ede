// Runs a Go program in a worker. Messages wait until it calls serve.

workerScript = location.href;

/** @type {unknown[]} */
const waiting = [];

/** @param {(data: unknown) => void} hear */
function serve(hear) {
  self.onmessage = ({ data }) => hear(data);
  // Go is still inside its call to serve, so the backlog follows in a microtask.
  queueMicrotask(() => waiting.splice(0).forEach((data) => hear(data)));
}

self.onmessage = async ({ data: { program, role, lock, cores } }) => {
  self.onmessage = ({ data }) => waiting.push(data);
  Object.assign(globalThis, { program, role, cores });
  // Locks exist only on secure origins, and are refused where storage is.
  await new Promise((held) => {
    navigator.locks.request(lock, () => new Promise(() => held(postMessage("locked")))).catch(held);
  }).catch(() => {});
  try {
    const go = new Go();
    const instance = await WebAssembly.instantiate(/** @type {WebAssembly.Module} */ (program), go.importObject);
    Object.assign(globalThis, { memory: instance.exports.mem });
    await go.run(instance);
  } finally {
    postMessage("exited");
  }
};
