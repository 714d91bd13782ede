import { inGo } from './contender.mjs';
import * as convnet from './convnet.mjs';
import * as dense from './dense.mjs';
import * as onnx from './ort.mjs';
import * as tfjs from './tfjs.mjs';

/**
 * Races our work against peers that are made from its tensors.
 * @param {Work} work
 * @param {number} rounds
 * @param {((tensors: Tensors) => Contender | Promise<Contender>)[]} peers
 */
async function against(work, rounds, peers) {
  const tensors = work.tensors();
  const contenders = [inGo(work)];
  for (const peer of peers) contenders.push(await peer(tensors));
  return { rounds, contenders };
}

/** @param {Work} work */
async function recipe(work) {
  work.run(1);
  return { rounds: 5, warmed: true, contenders: [inGo(work), await tfjs.gramProducts(work.tensors(), 50, 5)] };
}

/**
 * Races our work against as many operations of our own product, so that the
 * ratio is the share of the product's rate.
 * @param {string} name
 * @param {'gemm' | 'gemm64'} product
 */
function shareOf(name, product) {
  const [work, gemm] = [prepare(name, 0), prepare(product, 0)];
  return { rounds: 31, contenders: [inGo(work), inGo(gemm, `${product}-rate`, work.operations / gemm.operations)] };
}

/**
 * Races training on some images against eleven times training on a tenth of them.
 * @param {string} kind
 * @param {number} images
 */
function tenfold(kind, images) {
  const [few, many] = [images / 10, images].map((n) => {
    const work = prepare(kind, n);
    console.log(`${n} images: ${(work.memory() / 1e6).toFixed(1)} MB beyond them`);
    return work;
  });
  return { rounds: 3, warmed: true, contenders: [inGo(many), inGo(few, 'eleven-tenths', 11)] };
}

/** @type {Record<string, () => Race | Promise<Race>>} */
export const works = {
  gemm: () => against(prepare('gemm', 0), 51, [tfjs.product, onnx.product]),
  'cnn-1': () => against(prepare('classify', 1), 51, [tfjs.classifier, onnx.classifier]),
  'cnn-100': () => against(prepare('classify', 100), 51, [tfjs.classifier, onnx.classifier]),
  'cnn-train': () => against(prepare('descend', 0), 3, [tfjs.trainer, convnet.trainer]),
  'dense-small': () => against(prepare('dense-small', 0), 51, dense.trainers('tanh')),
  'dense-wide': () => against(prepare('dense-wide', 0), 21, dense.trainers('relu')),
  'dense-wide-by-hand': () => against(prepare('dense-wide', 0), 51, [dense.handWritten]),
  recipe: () => recipe(prepare('recipe', 0)),
  'poly4-gram': () => shareOf('gram', 'gemm'),
  cholesky: () => shareOf('cholesky', 'gemm64'),
  'cholesky-32': () => shareOf('cholesky', 'gemm'),
  'tenfold-poly2': () => tenfold('poly2', 60000),
  'tenfold-poly4': () => tenfold('poly4', 10000),
  'tenfold-cnn': () => tenfold('cnn', 10000),
};

export const defaults = ['gemm', 'cnn-1', 'cnn-100', 'cnn-train', 'dense-small', 'dense-wide', 'dense-wide-by-hand', 'recipe'];
