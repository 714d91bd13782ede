// A dense network's training step in TensorFlow.js: Adam on the square loss.
import { expectEqual, inJS } from './contender.mjs';
import { upload, use } from './tfjs.mjs';

/** @typedef {'relu' | 'tanh'} Activation */
/** @typedef {{weight: any, bias: any}} Layer with a row of weights for each input, as its fast products need */
/** @typedef {(layers: Layer[], activation: Activation, x: any, targets: any) => {value: any, grads: Record<string, any>}} Differentiate */

/**
 * Returns the inputs, and then each layer's outputs.
 * @param {Layer[]} layers
 * @param {Activation} activation
 * @param {any} x
 * @returns {any[]}
 */
function forward(layers, activation, x) {
  const values = [x];
  for (const { weight, bias } of layers) {
    const hidden = values.length < layers.length;
    const h = tf.fused.matMul({ a: values.at(-1), b: weight, bias, activation: hidden && activation === 'relu' ? 'relu' : 'linear' });
    values.push(hidden && activation === 'tanh' ? tf.tanh(h) : h);
  }
  return values;
}

/**
 * @param {any} miss
 * @returns {any}
 */
const meanLoss = (miss) => tf.div(tf.sum(tf.square(miss)), miss.shape[0]);

/** @type {Differentiate} */
function automatically(layers, activation, x, targets) {
  return tf.variableGrads(() => meanLoss(tf.sub(forward(layers, activation, x).at(-1), targets)), layers.flatMap(Object.values));
}

/**
 * Transposes by itself, because only untransposed products reach XNNPACK, and skips the gradient by the inputs.
 * @type {Differentiate}
 */
function byHand(layers, activation, x, targets) {
  const values = forward(layers, activation, x);
  const miss = tf.sub(values.at(-1), targets);
  const grads = /** @type {Record<string, any>} */ ({});
  let delta = tf.mul(miss, 2 / x.shape[0]);
  for (let k = layers.length - 1; k >= 0; k--) {
    const [{ weight, bias }, h] = [layers[k], values[k]];
    grads[weight.name] = tf.matMul(tf.transpose(h), delta);
    grads[bias.name] = tf.reshape(tf.matMul(tf.ones([1, x.shape[0]]), delta), bias.shape);
    if (k > 0) delta = tf.mul(tf.matMul(delta, tf.transpose(weight)), activation === 'relu' ? tf.step(h) : tf.sub(1, tf.square(h)));
  }
  return { value: meanLoss(miss), grads };
}

/**
 * @param {Tensors} t
 * @param {Activation} activation
 * @param {'wasm' | 'cpu'} backend
 * @param {Differentiate} differentiate
 * @returns {Promise<Contender>}
 */
async function enter(t, activation, backend, differentiate) {
  const name = (await use(backend)) + (differentiate === byHand ? '-by-hand' : '');
  const layers = /** @type {Layer[]} */ ([]);
  for (let k = 0; `${k}.weight` in t; k++) {
    layers.push({ weight: tf.variable(tf.transpose(upload(t[`${k}.weight`]))), bias: tf.variable(upload(t[`${k}.bias`])) });
  }
  const [x, targets] = [upload(t.x), upload(t.targets)];
  const optimizer = tf.train.adam(t.rate.data[0], 0.9, 0.99, 1e-8);
  const step = () => {
    const { value, grads } = differentiate(layers, activation, x, targets);
    optimizer.applyGradients(grads);
    return value.dataSync()[0];
  };
  expectEqual(name, t.losses.data.map(() => tf.tidy(step)), t.losses.data);
  expectEqual(name, forward(layers, activation, x).at(-1).dataSync(), t.outputs.data);
  const { time } = inJS(name, () => tf.tidy(step));
  return { name, time: (times) => use(backend).then(() => time(times)) };
}

/**
 * Enters both backends, with the library's own gradients.
 * @param {Activation} activation
 * @returns {((tensors: Tensors) => Promise<Contender>)[]}
 */
export const trainers = (activation) => [(t) => enter(t, activation, 'wasm', automatically), (t) => enter(t, activation, 'cpu', automatically)];

/** @param {Tensors} tensors of a ReLU network */
export const handWritten = (tensors) => enter(tensors, 'relu', 'wasm', byHand);
