import proto from 'onnx-proto';

const { ModelProto, AttributeProto, TensorProto } = proto.onnx;

/**
 * @typedef {object} Graph A chain of operators from the input "x" to the output "y".
 * @property {number[]} shape of the input
 * @property {{op: string, weights?: {shape: number[], data: number[]}[], attributes?: Record<string, number[]>}[]} chain
 */

/**
 * Returns the bytes of an ONNX model.
 * @param {Graph} graph
 */
export function encodeModel({ shape, chain }) {
  const float = TensorProto.DataType.FLOAT;
  const value = (/** @type {number} */ i) => (i === 0 ? 'x' : i === chain.length ? 'y' : `h${i}`);
  const weights = chain.map(({ weights = [] }, i) => weights.map((w, k) => ({ name: `w${i}_${k}`, dims: w.shape, dataType: float, floatData: w.data })));
  const node = chain.map(({ op, attributes = {} }, i) => ({
    opType: op,
    input: [value(i), ...weights[i].map((w) => w.name)],
    output: [value(i + 1)],
    attribute: Object.entries(attributes).map(([name, ints]) => ({ name, ints, type: AttributeProto.AttributeType.INTS })),
  }));
  const graph = {
    name: 'bench',
    node,
    initializer: weights.flat(),
    input: [{ name: 'x', type: { tensorType: { elemType: float, shape: { dim: shape.map((dimValue) => ({ dimValue })) } } } }],
    output: [{ name: 'y', type: { tensorType: { elemType: float } } }],
  };
  return [...ModelProto.encode({ irVersion: 8, opsetImport: [{ version: 17 }], graph }).finish()];
}
