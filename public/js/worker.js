// Runs a Go program in a worker. Messages wait until it calls serve.

/** Whom the program works for: the page, or a worker that had it started. @type {MessagePort | typeof self} */
var employer = self;

/** @type {unknown[]} */
const waiting = [];

const exit = () => postMessage("exited");

/** @param {(data: unknown) => void} hear */
function listen(hear) {
  employer.onmessage = (/** @type {MessageEvent} */ { data }) => hear(data);
  employer.onmessageerror = exit;
}

/** @param {(data: unknown) => void} hear */
function serve(hear) {
  listen(hear);
  // Go is still inside its call to serve, so the backlog follows in a microtask.
  queueMicrotask(() => waiting.splice(0).forEach((data) => hear(data)));
}

/**
 * Has the page start this program again, in a worker that talks with this one: see spawn.js.
 * @param {string} role
 * @param {(data: unknown) => void} hear
 * @param {() => void} died
 */
function hire(role, hear, died) {
  const [{ port1: leash, port2: farLeash }, { port1: line, port2: farLine }] = [new MessageChannel(), new MessageChannel()];
  line.onmessage = ({ data }) => hear(data);
  line.onmessageerror = leash.onmessage = () => died();
  postMessage({ hire: role }, [farLeash, farLine]);
  return {
    postMessage: line.postMessage.bind(line),
    terminate() {
      line.onmessage = line.onmessageerror = leash.onmessage = null;
      line.close();
      leash.postMessage(null);
    },
  };
}

self.onmessageerror = exit;
self.onmessage = async ({ data: { program, role, lock, cores, gigabytes }, ports: [line = self] }) => {
  Object.assign(globalThis, { role, cores, gigabytes, employer: line });
  listen((data) => waiting.push(data));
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
    exit();
  }
};
