// onnxruntime-web, with fixed shapes, constant weights and every graph optimization.
import { checked } from './contender.mjs';

/**
 * @param {import('../onnx.mjs').Graph} graph
 * @param {Float32Array} input
 * @param {Float32Array} ours
 */
async function enter(graph, input, ours) {
  ort.env.wasm.numThreads = 1;
  ort.env.wasm.wasmPaths = '/peers/';
  const session = await ort.InferenceSession.create(new Uint8Array(await encodeModel(graph)), { executionProviders: ['wasm'], graphOptimizationLevel: 'all' });
  const feeds = { x: new ort.Tensor(input, graph.shape) };
  return checked('onnxruntime-web', async () => /** @type {Float32Array} */ ((await session.run(feeds)).y.data), ours);
}

/** @param {Tensors[string]} t */
const plain = (t) => ({ shape: t.shape, data: [...t.data] });

/**
 * Views a tensor in some shape and reorders its axes.
 * @param {Tensors[string]} t
 * @param {number[]} shape
 * @param {number[]} order
 */
function permute(t, shape, order) {
  const moved = tf.transpose(tf.tensor(t.data, shape), order);
  return { shape: moved.shape, data: [...moved.dataSync()] };
}

/** @param {Tensors} tensors */
export function product({ a, b, product }) {
  return enter({ shape: a.shape, chain: [{ op: 'MatMul', weights: [plain(b)] }] }, a.data, product.data);
}

/**
 * ONNX puts channels first, so the weights are reordered beforehand.
 * @param {Tensors} t
 */
export function classifier(t) {
  const stage = (/** @type {string} */ layer) => /** @type {import('../onnx.mjs').Graph['chain']} */ ([
    { op: 'Conv', weights: [permute(t[`${layer}.weight`], t[`${layer}.weight`].shape, [3, 2, 0, 1]), plain(t[`${layer}.bias`])], attributes: { pads: [2, 2, 2, 2] } },
    { op: 'Relu' },
    { op: 'MaxPool', attributes: { kernel_shape: [2, 2], strides: [2, 2] } },
  ]);
  const [features, units] = t['dense1.weight'].shape;
  const [channels] = t['conv2.bias'].shape;
  const hidden = { ...permute(t['dense1.weight'], [features / channels, channels, units], [1, 0, 2]), shape: [features, units] };
  const chain = [
    ...stage('conv1'),
    ...stage('conv2'),
    { op: 'Flatten' },
    { op: 'Gemm', weights: [hidden, plain(t['dense1.bias'])] },
    { op: 'Relu' },
    { op: 'Gemm', weights: [plain(t['dense2.weight']), plain(t['dense2.bias'])] },
  ];
  const [count, height, width] = t.images.shape;
  return enter({ shape: [count, 1, height, width], chain }, t.images.data, t.scores.data);
}
