// What the browser tests share: a plain static host, a browser, and a visitor's actions.
//
// SITE names a folder written by `go run . -out`. BROWSER is "chromium", "firefox" or "webkit".
// PATIENCE is the longest wait, in seconds. In Chromium, LAG=15 adds 15 ms to each pause in the page's drawing.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import puppeteer from "puppeteer-core";
import { launchWebKit } from "./webkit.mjs";

export { sleep };
export const root = fileURLToPath(new URL("../..", import.meta.url));
export const siteFolder = process.env.SITE ?? join(root, "dist/site");
const engine = process.env.BROWSER ?? "chromium";
export const isChromium = engine === "chromium";
export const isFirefox = engine === "firefox";
/** The chapters, as the page lists them. */
export const chapters = /data-chapters="([^"]+)"/.exec(readFileSync(join(siteFolder, "index.html"), "utf8"))[1].split(" ");

const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/**
 * Serves the site on loopback as a careless host would: under a sub-path, uncompressed, and with no word on caching.
 * `host.meddle(name, bytes, response)` may answer a request itself, by returning true. `host.requests` lists the names asked for.
 * `host.prelude` is code to run before the page's script.
 */
export async function serve(hostname = "127.0.0.1") {
  const host = { folder: siteFolder, requests: [], meddle: () => false, prelude: "" };
  host.begin = (name, response, status = 200) => response.writeHead(status, { "Content-Type": types[extname(name)] ?? "text/plain" });
  const server = createServer((request, response) => {
    const name = request.url.replace(/^\/class\/polylab\//, "") || "index.html";
    const path = join(host.folder, name);
    const bytes = !name.includes("..") && existsSync(path) ? readFileSync(path) : undefined;
    host.requests.push(name);
    if (host.meddle(name, bytes, response)) return;
    host.begin(name, response, bytes ? 200 : 404).end(host.prelude && name.startsWith("page.") ? host.prelude + bytes : bytes);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  host.url = `http://${hostname}:${server.address().port}/class/polylab/`;
  host.close = () => {
    server.close();
    server.closeAllConnections();
  };
  return host;
}

/** Returns the bytes that the host sends for some requests. */
export const sent = (names) => names.reduce((sum, name) => sum + (statSync(join(siteFolder, name), { throwIfNoEntry: false })?.size ?? 0), 0);

/** A host's `meddle` that stands for no network. */
export const unplugged = (_name, _bytes, response) => Boolean(response.destroy());

function find(...names) {
  const found = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);
  assert(found, `${names[0]} is not on the PATH`);
  return found;
}

export function launch(args = []) {
  if (engine === "webkit") return launchWebKit(process.env.WEBKIT ?? find("WebKitWebDriver"));
  if (isFirefox) {
    return puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX ?? find("firefox-esr", "firefox"), protocolTimeout: 120_000 });
  }
  return puppeteer.launch({
    executablePath: process.env.CHROMIUM ?? find("chromium", "chromium-browser", "google-chrome"),
    protocolTimeout: 600_000,
    args: [
      "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--disable-component-update",
      // The browser's own toolbar is a web page too, and takes a second of CPU for each window.
      "--disable-features=InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI",
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []), ...args,
    ],
  });
}

/** Returns a `prepare` for a device that reports so many cores. In WebKit a host that is used again repeats the script. */
export const withCores = (cores) => (page) =>
  page.evaluateOnNewDocument((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value, configurable: true }), cores);

/** Runs in the page, and lengthens each pause in its drawing, as a busy machine might. */
function lag(ms) {
  const watch = setInterval(() => {
    if (!window.polylab) return;
    clearInterval(watch);
    window.nextTask = () => new Promise((resolve) => setTimeout(resolve, ms));
  });
}

/**
 * Returns `visit(t, link, options)`, which opens a link in a fresh profile with a host of its own, both closed when the test ends.
 * The test fails if the page throws, breaks its security policy, or asks for anything outside `page.allowed`.
 */
export function visitor({ before, after }, args) {
  let browser;
  before(async () => (browser = await launch(args)));
  after(() => browser.close());
  return async (t, link, { width = 1440, height = 900, prepare, file = "", hostname, ...viewport } = {}) => {
    const downloads = mkdtempSync(join(tmpdir(), "polylab-"));
    const context = await browser.createBrowserContext(isChromium ? { downloadBehavior: { policy: "allow", downloadPath: downloads } } : {});
    const host = await serve(hostname);
    const page = Object.assign(await context.newPage(), { host, downloads, faults: [], allowed: ["blob:", "data:", host.url] });
    page.setDefaultTimeout(Number(process.env.PATIENCE ?? 300) * 1000);
    page.on("pageerror", (error) => page.faults.push(error.message));
    page.on("console", (message) => /Content.Security.Policy|panic:/.test(message.text()) && page.faults.push(message.text()));
    page.on("request", (request) => page.allowed.some((start) => request.url().startsWith(start)) || page.faults.push(request.url()));
    t.after(async () => {
      await context.close().finally(host.close);
      assert.deepEqual(page.faults, []);
    });
    await page.setViewport({ width, height, ...viewport });
    if (process.env.LAG && isChromium) await page.evaluateOnNewDocument(lag, Number(process.env.LAG));
    await prepare?.(page, host);
    await page.goto(`${host.url}${file}#${link}`);
    return page;
  };
}

/** Polls by timer, since a hidden tab has no frames. A failure quotes what the page is saying. */
const poll = (page, condition, ...args) => page.waitForFunction(condition, { polling: 20 }, ...args).catch(async (cause) => {
  const said = await page.$$eval("#boot, #notices, .status, .warning, .sentence", (all) => all.filter((e) => e.checkVisibility()).map((e) => e.innerText));
  throw new Error(`waited in vain for ${args.join(" ") || condition}, and the page says ${JSON.stringify(said.filter(Boolean))}`, { cause });
});

let waits = 0;

/** Waits until the page has drawn every event that it has heard by now. */
export const caughtUp = (page) => poll(page, (wait) => {
  const { heard = 0, drawn = 0 } = window.polylab ?? {};
  return drawn >= ((window.awaited ??= {})[wait] ??= heard);
}, waits++);

/** Waits for a condition in the page: not in a frame from before the last action, and then for the rest of that frame. */
export async function until(page, condition, ...args) {
  await caughtUp(page);
  await poll(page, condition, ...args);
  await caughtUp(page);
}

/** Waits until the figure with an id, such as "train-curves", is in a state. Failing instead is an error. */
export async function reach(page, id, state = "done") {
  await until(page, (id, state) => window.polylab && [state, "failed"].includes(document.getElementById(id).dataset.state), id, state);
  assert.equal(await page.$eval(`#${id}`, (figure) => figure.dataset.state), state, await text(page, `#${id} .status`));
}

export const started = (page) => until(page, () => window.polylab && document.getElementById("boot").hidden);

/** Waits until the program has started and no figure is running. */
export async function settle(page) {
  await started(page);
  const deadline = Date.now() + page.getDefaultTimeout();
  for (let calm = 0; calm < 3; await sleep(100)) {
    await caughtUp(page);
    const running = await page.evaluate(() => [...document.querySelectorAll("figure[data-state=running]")].map((f) => `${f.id}: ${f.querySelector(".status")?.textContent}`));
    assert(running.length === 0 || Date.now() < deadline, `still running: ${running}`);
    calm = running.length ? 0 : calm + 1;
  }
}

export const text = (page, selector) => caughtUp(page).then(() => page.$eval(selector, (element) => element.textContent));

export const shows = (page, selector, pattern) =>
  until(page, (selector, source) => [...document.querySelectorAll(selector)].some((e) => new RegExp(source).test(e.textContent)), selector, pattern.source);

/** Follows a link, and returns once the page has heard of it. */
export const go = (page, link) => page.evaluate((link) => new Promise((resolve) => {
  const from = location.href;
  addEventListener("hashchange", () => resolve(), { once: true });
  location.hash = link;
  if (location.href === from) resolve();
}), link);

/* global changing -- of public/js/store.js */
/** Waits until the browser's store has taken every change, so that the page can be left. */
export const stored = (page) => until(page, () => !window.polylab || changing.size === 0);

export const reload = (page) => stored(page).then(() => page.reload());

/** Runs in the page. Returns the button whose text starts with a label, opening a figure's menu of tools if it is there. */
function findButton(within, label) {
  const buttons = [...document.querySelectorAll(`${within} :is(button, summary)`)].filter((b) => !b.disabled && b.textContent.startsWith(label));
  const inSight = () => buttons.find((b) => b.checkVisibility());
  const menu = buttons.map((b) => b.closest("details.tools")).find((menu) => menu?.checkVisibility());
  if (menu && !inSight()) menu.open = true;
  return inSight();
}

/** Runs in the page. Brings a button into sight, and swallows the next click unless it lands there. */
function aimAt(button) {
  button.scrollIntoView({ block: "center" });
  window.aim?.abort();
  window.aim = new AbortController();
  addEventListener("click", (event) => {
    if (button.contains(event.target)) return window.aim.abort();
    event.preventDefault();
    event.stopImmediatePropagation();
  }, { capture: true, signal: window.aim.signal });
}

/** Clicks a button inside an element. A result that arrives may move it from under the pointer, so it has three tries. */
export async function press(page, within, label) {
  let cause;
  for (let tries = 0; tries < 3; tries++) {
    await caughtUp(page);
    const button = await poll(page, findButton, within, label);
    await button.evaluate(aimAt);
    cause = await button.click().catch((error) => error);
    if (await page.evaluate(() => window.aim.signal.aborted)) return;
  }
  throw new Error(`no click lands on ${label}`, { cause });
}

/** Presses a button, and returns the contents of the file that the page saves. */
export async function saved(page, within, label) {
  const earlier = readdirSync(page.downloads);
  await press(page, within, label);
  for (let tries = 0; tries < 600; tries++, await sleep(100)) {
    // The file's own name can stand, empty, beside the one that is being written.
    const [name, ...others] = readdirSync(page.downloads).filter((name) => !earlier.includes(name));
    if (name && others.length === 0 && !/^\.|crdownload$/.test(name)) return readFileSync(join(page.downloads, name));
  }
  assert.fail(`${label} saved nothing`);
}

export const seven = [[[0.25, 0.22], [0.72, 0.2], [0.55, 0.5], [0.42, 0.82]]];

/** Draws strokes, given in fractions of the pad, with the mouse or a finger. */
export async function draw(page, strokes, { touch = false, lift = true } = {}) {
  await caughtUp(page);
  await page.$eval("#pad", (pad) => pad.scrollIntoView({ block: "nearest" }));
  const box = await (await page.$("#pad")).boundingBox();
  for (const stroke of strokes) {
    const [first, ...rest] = stroke.map(([x, y]) => [box.x + x * box.width, box.y + y * box.height]);
    if (touch) {
      await page.touchscreen.touchStart(...first);
      for (const point of rest) await page.touchscreen.touchMove(...point);
      await page.touchscreen.touchEnd();
    } else {
      await page.mouse.move(...first);
      await page.mouse.down();
      for (const point of rest) await page.mouse.move(...point, { steps: 4 });
      if (lift) await page.mouse.up();
    }
  }
}

/** Waits until the three bundled models all give an answer, which may be "". */
export const read = (page, answer) =>
  until(page, (answer) => [...document.querySelectorAll("output[data-model*='-']")].filter((o) => o.textContent === answer).length === 3, answer);

/** Parses CSV without quoted cells into objects. */
export function rows(csv) {
  const [header, ...lines] = String(csv).trim().split("\n").map((line) => line.split(","));
  return lines.map((cells) => Object.fromEntries(header.map((name, i) => [name, cells[i]])));
}

/** Runs the command line: the program that POLYLAB names, or else the checkout's. */
export function polylab(...args) {
  const [program, ...first] = process.env.POLYLAB ? [process.env.POLYLAB] : ["go", "run", "./cmd/polylab"];
  return execFileSync(program, [...first, ...args], { cwd: root, encoding: "utf8", stdio: ["ignore", "pipe", "pipe"], maxBuffer: 1 << 28 });
}
