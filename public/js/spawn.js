// Starts every worker, also those that another worker asks for: while a debugger
// is attached, Firefox can hang for good in a worker that starts two of its own.

/**
 * Starts a Go program in a worker, and says if it ever stops by itself.
 * @param {WebAssembly.Module} program
 * @param {string} role
 * @param {(data: unknown) => void} hear
 * @param {() => void} died
 * @param {MessagePort[]} line a port for the program to talk through, if not with the page
 */
function spawn(program, role, hear, died, line = []) {
  const worker = new Worker(boot.Worker, { name: role });
  /** What ends each worker that this one has asked for. @type {Set<() => void>} */
  const hands = new Set();
  let alive = true;
  const mourn = () => alive && died();

  /**
   * @param {string} role
   * @param {readonly MessagePort[]} ports a word on the leash ends the new worker or, the other way, says that it died
   */
  const hire = (role, [leash, line]) => {
    const hand = spawn(program, role, () => {}, () => leash.postMessage(null), [line]);
    const dismiss = () => {
      hand.terminate();
      leash.close();
      hands.delete(dismiss);
    };
    hands.add(dismiss);
    leash.onmessage = dismiss;
  };

  // A worker that the browser kills sends no event, but it lets go of its lock.
  const lock = `polylab-worker-${Math.random()}`;
  worker.onmessage = ({ data, ports }) => {
    if (!alive) return;
    if (data === "locked") navigator.locks.request(lock, mourn);
    else if (data === "exited") mourn();
    else if (data.hire) hire(data.hire, ports);
    else hear(data);
  };
  worker.onmessageerror = worker.onerror = (/** @type {Event} */ event) => {
    event.preventDefault();
    mourn();
  };
  // Only Chromium tells the size of the device's memory, and only on secure origins.
  worker.postMessage({ program, role, lock, cores: navigator.hardwareConcurrency, gigabytes: navigator.deviceMemory ?? 4 }, line);
  return {
    postMessage: worker.postMessage.bind(worker),
    terminate() {
      alive = false;
      worker.terminate();
      hands.forEach((dismiss) => dismiss());
    },
  };
}
