/**
 * Returns the milliseconds that a call takes.
 * @param {() => unknown} call
 */
export async function clock(call) {
  const start = performance.now();
  await call();
  return performance.now() - start;
}

/**
 * Enters work from wasm/bench, with its time multiplied by factor.
 * @param {Work} work
 * @returns {Contender}
 */
export function inGo(work, name = 'polylab', factor = 1) {
  return { name, time: async (times) => (factor * (await clock(() => work.run(times)))) / times };
}

/**
 * Enters a function. It is awaited only if it returns a promise.
 * @param {string} name
 * @param {() => unknown} run
 * @returns {Contender}
 */
export function inJS(name, run) {
  const repeat = async (/** @type {number} */ times) => {
    for (let i = 0; i < times; i++) {
      const result = run();
      if (result instanceof Promise) await result;
    }
  };
  return { name, time: async (times) => (await clock(() => repeat(times))) / times };
}

/**
 * Throws unless a peer's numbers are ours, to 1e-4 of the largest.
 * @param {string} name
 * @param {ArrayLike<number>} theirs
 * @param {Float32Array} ours
 */
export function expectEqual(name, theirs, ours) {
  const largest = ours.reduce((most, x) => Math.max(most, Math.abs(x)), 0);
  const worst = ours.reduce((most, x, i) => Math.max(most, Math.abs(x - theirs[i])), 0);
  if (theirs.length !== ours.length || !(worst < 1e-4 * largest)) {
    throw new Error(`${name} and polylab disagree by ${worst}, in numbers up to ${largest}`);
  }
}

/**
 * Enters a function once it has returned the numbers that we get.
 * @param {string} name
 * @param {() => ArrayLike<number> | Promise<ArrayLike<number>>} run
 * @param {Float32Array} ours
 */
export async function checked(name, run, ours) {
  expectEqual(name, await run(), ours);
  return inJS(name, run);
}
