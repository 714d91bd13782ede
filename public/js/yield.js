// Lets the event loop run, in the page or in a worker.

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
