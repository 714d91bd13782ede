// TensorFlow.js. Its wasm backend packs each constant operand once and keeps it.
import { checked, clock, expectEqual, inJS } from './contender.mjs';

/** @param {'wasm' | 'cpu'} backend */
export async function use(backend) {
  tf.enableProdMode();
  tf.env().set('WASM_HAS_MULTITHREAD_SUPPORT', false);
  /** @type {any} */ (tf).wasm.setWasmPaths('/peers/');
  if (!(await tf.setBackend(backend)) || !(await tf.env().getAsync('WASM_HAS_SIMD_SUPPORT'))) {
    throw new Error(`TensorFlow.js cannot start its ${backend} backend`);
  }
  return `tfjs-${backend}`;
}

/**
 * @param {Tensors[string]} t
 * @returns {any}
 */
export const upload = (t) => tf.tensor(t.data, t.shape);

/** @param {Tensors} tensors */
const uploadWeights = (tensors) => Object.fromEntries(Object.entries(tensors).filter(([name]) => name.includes('.')).map(([name, t]) => [name, upload(t)]));

/** @param {Tensors} tensors */
export async function product({ a, b, product }) {
  const name = await use('wasm');
  const [left, right] = [upload(a), upload(b)];
  expectEqual(name, tf.matMul(left, right).dataSync(), product.data);
  return inJS(name, () => tf.matMul(left, right).dispose());
}

/**
 * @param {any} x pooled feature maps
 * @param {Record<string, any>} w
 */
function dense(x, w) {
  const hidden = tf.fused.matMul({ a: tf.reshape(x, [x.shape[0], -1]), b: w['dense1.weight'], bias: w['dense1.bias'], activation: 'relu' });
  return tf.fused.matMul({ a: hidden, b: w['dense2.weight'], bias: w['dense2.bias'] });
}

/** @param {Tensors} tensors */
export async function classifier(tensors) {
  const name = await use('wasm');
  const w = uploadWeights(tensors);
  const scores = () => {
    let x = upload(tensors.images);
    for (const layer of ['conv1', 'conv2']) {
      x = tf.fused.conv2d({ x, filter: w[`${layer}.weight`], bias: w[`${layer}.bias`], strides: 1, pad: 'same', activation: 'relu' });
      x = tf.maxPool(x, 2, 2, 'valid');
    }
    return dense(x, w).dataSync();
  };
  return checked(name, () => tf.tidy(scores), tensors.scores.data);
}

/**
 * Trains as core/cnn does: batch normalization, a bounded gradient, weight decay and momentum.
 * @param {Tensors} tensors
 * @returns {Promise<Contender>}
 */
export async function trainer(tensors) {
  const name = await use('cpu');
  const start = uploadWeights(tensors);
  for (const layer of ['conv1', 'conv2']) start[`${layer}.logGamma`] = tf.zerosLike(start[`${layer}.bias`]);
  const w = Object.fromEntries(Object.entries(start).map(([key, value]) => [key, tf.variable(value, true, key)]));
  const images = upload(tensors.images);
  const targets = tf.oneHot(tf.cast(upload(tensors.labels), 'int32'), tensors.scores.shape[1]);
  const optimizer = tf.train.momentum(tensors.rate.data[0], 0.9);
  const loss = () => {
    let x = images;
    for (const layer of ['conv1', 'conv2']) {
      x = tf.conv2d(x, /** @type {any} */ (w[`${layer}.weight`]), 1, 'same');
      const { mean, variance } = tf.moments(x, [0, 1, 2]);
      x = tf.batchNorm(x, mean, variance, w[`${layer}.bias`], tf.exp(w[`${layer}.logGamma`]), 1e-5);
      x = tf.relu(tf.maxPool(x, 2, 2, 'valid'));
    }
    return /** @type {any} */ (tf.losses.softmaxCrossEntropy(targets, dense(x, w)));
  };
  const step = () => {
    const { value, grads } = tf.variableGrads(loss);
    const clip = Math.min(1, 2 / Math.hypot(...Object.values(grads).map((g) => tf.norm(g).dataSync()[0])));
    optimizer.applyGradients(Object.entries(grads).map(([key, g]) => ({
      name: key,
      tensor: tf.add(tf.mul(g, clip), tf.mul(w[key], key.endsWith('weight') ? 5e-4 : 0)),
    })));
    return value.dataSync()[0];
  };
  // A step takes seconds, so the timed steps are the checked ones.
  const losses = tensors.losses.data;
  let steps = 0;
  return inJS(name, () => {
    const got = tf.tidy(step);
    if (steps < losses.length) expectEqual(name, [got], losses.subarray(steps, ++steps));
  });
}

/**
 * Multiplies a batch's features by their transpose, which it is handed ready
 * made, because only untransposed products reach XNNPACK. A dense product takes
 * the same time on any values, so one batch, uploaded afresh, stands for each.
 * A call does its share of the batches and scales the time to all of them.
 * @param {Tensors} tensors
 * @param {number} batches
 * @param {number} shares
 * @returns {Promise<Contender>}
 */
export async function gramProducts({ a, b, gram }, batches, shares) {
  const name = await use('wasm');
  const timeBatch = async () => {
    const held = [upload(a), upload(b)];
    const ms = await clock(() => held.push(tf.matMul(held[0], held[1])));
    expectEqual(name, held[2].dataSync(), gram.data);
    tf.dispose(held);
    return ms;
  };
  await timeBatch();
  const time = async () => {
    let ms = 0;
    for (let i = 0; i < batches / shares; i++) ms += await timeBatch();
    return ms * shares;
  };
  return { name, time };
}
