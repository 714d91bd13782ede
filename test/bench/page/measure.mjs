import { works } from './works.mjs';

/** @typedef {{name: string, median: number, least: number, most: number}} Timing */

const warmMs = 1000; // lets the browser's optimizing compiler finish
const sampleMs = 20; // 200 ticks of the browser's clock

/** @param {string[]} paths of the assets that the Go side may open */
async function startGo(paths) {
  const download = async (/** @type {string} */ path) => [path.replace(/^\/|\.\w+$/g, ''), new Uint8Array(await (await fetch(path)).arrayBuffer())];
  Object.assign(globalThis, { assets: Object.fromEntries(await Promise.all(paths.map(download))) });
  const go = new Go();
  const { instance } = await WebAssembly.instantiateStreaming(fetch('bench.wasm'), go.importObject);
  go.run(instance);
}

/**
 * Warms a contender, and returns how many runs fill a sample.
 * @param {Contender} contender
 */
async function warm(contender) {
  let times = 1;
  for (const start = performance.now(); performance.now() - start < warmMs; ) {
    times = Math.ceil(sampleMs / Math.max(await contender.time(times), 0.01));
  }
  return times;
}

/**
 * Times each contender once a round, starting each round one further along.
 * @param {string} work
 * @param {string[]} assets
 * @returns {Promise<Timing[]>}
 */
export async function measure(work, assets) {
  await startGo(assets);
  const { rounds, warmed, contenders } = await works[work]();
  const lanes = [];
  for (const contender of contenders) {
    lanes.push({ contender, times: warmed ? 1 : await warm(contender), samples: /** @type {number[]} */ ([]) });
  }
  for (let round = 0; round < rounds; round++) {
    for (let i = 0; i < lanes.length; i++) {
      const { contender, times, samples } = lanes[(round + i) % lanes.length];
      samples.push(await contender.time(times));
    }
  }
  return lanes.map(({ contender, samples }) => {
    samples.sort((a, b) => a - b);
    return { name: contender.name, median: samples[rounds >> 1], least: samples[0], most: samples[rounds - 1] };
  });
}
