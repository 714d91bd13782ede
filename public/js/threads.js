// What the page and the workers share: starting a worker, and yielding.

/** The address of the script that every worker runs. @type {string} */
var workerScript;

/**
 * Starts a Go program in a worker, and says if it ever stops by itself.
 * @param {WebAssembly.Module} program
 * @param {string} role
 * @param {(data: unknown) => void} hear
 * @param {() => void} died
 */
function spawn(program, role, hear, died) {
  const worker = new Worker(workerScript, { name: role });
  let alive = true;
  const mourn = () => alive && died();
  // A worker that the browser kills sends no event, but it lets go of its lock.
  const lock = `polylab-worker-${Math.random()}`;
  worker.onmessage = ({ data }) => {
    if (data === "locked") navigator.locks.request(lock, mourn);
    else if (data === "exited") mourn();
    else if (alive) hear(data);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    mourn();
  };
  worker.postMessage({ program, role, lock, cores: globalThis.cores });
  return {
    postMessage: worker.postMessage.bind(worker),
    terminate() {
      alive = false;
      worker.terminate();
    },
  };
}

const nextTaskChannel = new MessageChannel();
/** @type {((value: null) => void)[]} */
const nextTaskWaiters = [];
nextTaskChannel.port1.onmessage = () => nextTaskWaiters.shift()?.(null);

/**
 * Resolves in a new task, after waiting messages and input. Unlike a timer, it is not throttled.
 * @returns {Promise<null>}
 */
function nextTask() {
  nextTaskChannel.port2.postMessage(null);
  return new Promise((resolve) => nextTaskWaiters.push(resolve));
}
