// What index.html, run.mjs and wasm/bench put in the page.
declare const tf: typeof import('@tensorflow/tfjs');
declare const ort: typeof import('onnxruntime-web');
declare const convnetjs: any;
declare const Go: new () => { importObject: WebAssembly.Imports; run(instance: WebAssembly.Instance): Promise<void> };
declare function encodeModel(graph: import('../onnx.mjs').Graph): Promise<number[]>;
declare function prepare(name: string, images: number): Work;

type Tensors = Record<string, { shape: number[]; data: Float32Array }>;

/** See the type work in wasm/bench. */
interface Work {
  run(times: number): void;
  tensors(): Tensors;
  operations: number;
  memory(): number;
}

/** One of the runners in a race. */
interface Contender {
  name: string;
  /** Does the work some number of times, and returns the milliseconds that one took. */
  time(times: number): Promise<number>;
}

interface Race {
  rounds: number;
  /** The contenders have run already, and each takes long enough to be timed singly. */
  warmed?: boolean;
  /** Ours comes first. */
  contenders: Contender[];
}
