import { inGo } from './contender.mjs';
import * as convnet from './convnet.mjs';
import * as onnx from './ort.mjs';
import * as tfjs from './tfjs.mjs';

/**
 * Races our work against peers that are made from its tensors.
 * @param {string} name
 * @param {number} rounds
 * @param {((tensors: Tensors) => Contender | Promise<Contender>)[]} peers
 */
async function against(name, rounds, peers) {
  const work = prepare(name);
  const tensors = work.tensors(0);
  const contenders = [inGo(work)];
  for (const peer of peers) contenders.push(await peer(tensors));
  return { rounds, contenders };
}

async function recipe() {
  const work = prepare('recipe');
  return { rounds: 5, contenders: [inGo(work), await tfjs.gramProducts(work, 50, 5)] };
}

/** @type {Record<string, () => Race | Promise<Race>>} */
export const works = {
  gemm: () => against('gemm', 51, [tfjs.product, onnx.product]),
  'cnn-1': () => against('cnn-1', 51, [tfjs.classifier, onnx.classifier]),
  'cnn-100': () => against('cnn-100', 51, [tfjs.classifier, onnx.classifier]),
  'cnn-train': () => against('cnn-train', 3, [tfjs.trainer, convnet.trainer]),
  recipe,
};

export const defaults = ['gemm', 'cnn-1', 'cnn-100', 'cnn-train', 'recipe'];
