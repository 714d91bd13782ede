// ConvNetJS. It has no batch normalization, so it trains the network without.
import { expectEqual, inJS } from './contender.mjs';

/** @param {Tensors} t */
export function trainer(t) {
  const [count, side] = t.images.shape;
  const width = (/** @type {string} */ layer) => t[`${layer}.bias`].data.length;
  const net = new convnetjs.Net();
  net.makeLayers([
    { type: 'input', out_sx: side, out_sy: side, out_depth: 1 },
    ...['conv1', 'conv2'].flatMap((layer) => [
      { type: 'conv', sx: 5, pad: 2, stride: 1, filters: width(layer), activation: 'relu' },
      { type: 'pool', sx: 2, stride: 2 },
    ]),
    { type: 'fc', num_neurons: width('dense1'), activation: 'relu' },
    { type: 'softmax', num_classes: width('dense2') },
  ]);
  const layers = net.layers.filter((/** @type {any} */ layer) => layer.filters);
  ['conv1', 'conv2', 'dense1', 'dense2'].forEach((name, k) => {
    layers[k].biases.w.set(t[`${name}.bias`].data);
    t[`${name}.weight`].data.forEach((w, i) => (layers[k].filters[i % width(name)].w[Math.floor(i / width(name))] = w));
  });
  const images = Array.from({ length: count }, (_, i) => {
    const image = new convnetjs.Vol(side, side, 1, 0);
    image.w.set(t.images.data.subarray(i * side * side, (i + 1) * side * side));
    return image;
  });
  const scores = images.flatMap((image) => {
    net.forward(image);
    return [...layers[3].out_act.w];
  });
  expectEqual('convnetjs', scores, t.scores.data);
  const descent = new convnetjs.Trainer(net, { learning_rate: t.rate.data[0], momentum: 0.9, l2_decay: 5e-4, batch_size: count });
  return inJS('convnetjs', () => images.forEach((image, i) => descent.train(image, t.labels.data[i])));
}
