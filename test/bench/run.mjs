// Times Polylab beside its peers in one Chromium: node run.mjs [WORK...]
// Standard output gets CSV; standard error gets every contender's times.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { delimiter, extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import puppeteer from 'puppeteer-core';
import { encodeModel } from './onnx.mjs';
import { defaults, works } from './page/works.mjs';

const here = fileURLToPath(new URL('.', import.meta.url));
const root = join(here, '..', '..');

/** @param {string[]} args */
function go(...args) {
  const env = { ...process.env, GOTOOLCHAIN: 'go1.27.3', GOOS: 'js', GOARCH: 'wasm' };
  return execFileSync('go', args, { cwd: root, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).trim();
}

function findChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM || candidates.find(existsSync);
  if (!found) throw new Error('Chromium is not on the PATH: install it, or set CHROMIUM to its program');
  return found;
}

/**
 * Maps each address that the page may ask for to a file.
 * @param {string} binary
 */
function listFiles(binary) {
  const files = new Map([
    ['/bench.wasm', binary],
    ['/wasm_exec.js', join(go('env', 'GOROOT'), 'lib', 'wasm', 'wasm_exec.js')],
  ]);
  const libraries = ['@tensorflow/tfjs/dist', '@tensorflow/tfjs-backend-wasm/dist', 'onnxruntime-web/dist', 'convnetjs/build'];
  const folders = [
    ['/', join(here, 'page')],
    ['/data/', join(root, 'public', 'data')],
    ['/models/', join(root, 'public', 'models')],
    ...libraries.map((library) => ['/peers/', join(here, 'node_modules', library)]),
  ];
  for (const [prefix, folder] of folders) {
    for (const name of readdirSync(folder)) files.set(prefix + name, join(folder, name));
  }
  return files;
}

/** @param {Map<string, string>} files */
async function serve(files) {
  const types = new Map([['.html', 'text/html'], ['.js', 'text/javascript'], ['.mjs', 'text/javascript'], ['.wasm', 'application/wasm']]);
  const server = createServer((request, response) => {
    const file = files.get(request.url ?? '');
    if (!file) return void response.writeHead(404).end();
    const bytes = readFileSync(file);
    response.writeHead(200, { 'Content-Type': types.get(extname(file)) ?? 'application/octet-stream' });
    response.end(extname(file) === '.pack' ? gunzipSync(bytes) : bytes);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', () => resolve(undefined)));
  server.unref();
  return `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`;
}

/**
 * Runs one work in a page of its own, so that no work inherits another's heap.
 * @param {import('puppeteer-core').Browser} browser
 * @param {string} origin
 * @param {string[]} assets
 * @param {string} work
 * @returns {Promise<import('./page/measure.mjs').Timing[]>} ours, then the peers'
 */
async function measure(browser, origin, assets, work) {
  const page = await browser.newPage();
  page.on('console', (message) => message.type() === 'log' && console.error(`${work}: ${message.text()}`));
  await page.exposeFunction('encodeModel', encodeModel);
  await page.goto(`${origin}/index.html`);
  const timings = await page.evaluate(async (module, ...args) => (await import(module)).measure(...args), '/measure.mjs', work, assets);
  await page.close();
  return timings;
}

/**
 * @param {string} work
 * @param {import('./page/measure.mjs').Timing[]} timings
 */
function report(work, timings) {
  const round = (/** @type {number} */ x) => Number(x.toPrecision(4));
  for (const { name, median, least, most } of timings) {
    console.error(`${work}: ${name}: median ${round(median)} ms, from ${round(least)} to ${round(most)}`);
  }
  const [ours, ...peers] = timings;
  const [peer] = peers.sort((a, b) => a.median - b.median);
  console.log([work, round(ours.median), peer.name, round(peer.median), round(peer.median / ours.median)].join(','));
}

/** @param {string[]} chosen */
async function main(chosen) {
  const unknown = chosen.find((work) => !Object.hasOwn(works, work));
  if (unknown !== undefined) throw new Error(`unknown work "${unknown}": choose from ${Object.keys(works).join(', ')}`);
  const executablePath = findChromium();
  const folder = mkdtempSync(join(tmpdir(), 'polylab-bench-'));
  process.on('exit', () => rmSync(folder, { recursive: true }));
  go('build', '-o', join(folder, 'bench.wasm'), './wasm/bench');
  const files = listFiles(join(folder, 'bench.wasm'));
  const assets = [...files.keys()].filter((path) => /^\/(data\/mnist-train-|models\/mnist-cnn\.)/.test(path));
  const origin = await serve(files);
  const browser = await puppeteer.launch({ executablePath, args: process.getuid?.() === 0 ? ['--no-sandbox'] : [], protocolTimeout: 0 });
  try {
    console.error(await browser.version());
    console.log('work,ours_ms,peer,peer_ms,ratio');
    for (const work of chosen) report(work, await measure(browser, origin, assets, work));
  } finally {
    await browser.close();
  }
}

main(process.argv.length > 2 ? process.argv.slice(2) : defaults).catch((error) => {
  console.error(`bench: ${error.message}`);
  process.exitCode = 1;
});
