// Drives WebKitGTK, which speaks only WebDriver, through the part of Puppeteer's interface that the main flows use.
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const elementKey = "element-6066-11e4-a52e-4f735466cecf";
const keys = {
  Tab: "\uE004", Enter: "\uE007", Escape: "\uE00C", PageUp: "\uE00E", PageDown: "\uE00F", End: "\uE010", Home: "\uE011",
  ArrowLeft: "\uE012", ArrowUp: "\uE013", ArrowRight: "\uE014", ArrowDown: "\uE015",
};
// The wall needs WebGL in a worker, which Safari has and this port hides.
const flags = ["--automation", "--features=+AllowWebGLInWorkers"];

class Handle {
  constructor(page, reference) {
    this.page = page;
    this.reference = reference;
  }

  toJSON() { return { [elementKey]: this.reference }; }
  evaluate(script, ...args) { return this.page.evaluate(script, this, ...args); }
  boundingBox() { return this.evaluate((element) => element.getBoundingClientRect().toJSON()); }
  type(text) { return this.page.send(`element/${this.reference}/value`, { text }); }
  uploadFile(...paths) { return this.type(paths.join("\n")); }

  async click() {
    await this.evaluate((element) => element.scrollIntoView({ block: "nearest" }));
    await this.page.point({ type: "pointerMove", origin: this, x: 0, y: 0 }, down, up);
  }
}

const down = { type: "pointerDown", button: 0 };
const up = { type: "pointerUp", button: 0 };

class Page extends EventEmitter {
  #timeout = 30_000;
  #pointer = [0, 0];

  /** send(command, body, method) gives a command of this page's session. */
  constructor(send) {
    super();
    this.send = send;
  }

  setDefaultTimeout(timeout) { this.#timeout = timeout; }
  getDefaultTimeout() { return this.#timeout; }
  goto(url) { return this.#load("url", { url }); }
  reload() { return this.#load("refresh", {}); }

  /** WebDriver tells of no errors, so each document gathers its own from when it has loaded. */
  async #load(command, body) {
    await this.reportFaults();
    await this.send(command, body);
    await this.evaluate(() => {
      window.faults = [];
      for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
        addEventListener(type, (event) => window.faults.push(`${type}: ${event.message ?? event.reason ?? event.blockedURI}`));
      }
    });
  }

  async reportFaults() {
    for (const fault of await this.evaluate(() => window.faults?.splice(0) ?? [])) this.emit("pageerror", new Error(fault));
  }

  async setViewport({ width, height }) {
    const [sides, bars] = await this.evaluate(() => [outerWidth - innerWidth, outerHeight - innerHeight]);
    await this.send("window/rect", { x: 0, y: 0, width: width + sides, height: height + bars });
  }

  /** WebDriver has no such command, so the host puts the script at the head of the page's own. */
  evaluateOnNewDocument(script, ...args) { this.host.prelude += `(${script})(...${JSON.stringify(args)});\n`; }

  async evaluate(script, ...args) {
    const value = await this.send("execute/sync", { script: `return (${script})(...arguments)`, args });
    return value?.[elementKey] ? new Handle(this, value[elementKey]) : value;
  }

  async waitForFunction(condition, { polling }, ...args) {
    for (const deadline = Date.now() + this.#timeout; Date.now() < deadline; await sleep(polling)) {
      const value = await this.evaluate(condition, ...args);
      if (value) return value;
    }
    throw new Error(`waited in vain for ${condition} with ${args}`);
  }

  waitForSelector(selector) { return this.waitForFunction((s) => document.querySelector(s), { polling: 50 }, selector); }
  $(selector) { return this.evaluate((s) => document.querySelector(s), selector); }
  $eval(selector, script, ...args) { return this.evaluate(`(s, ...rest) => (${script})(document.querySelector(s), ...rest)`, selector, ...args); }
  $$eval(selector, script, ...args) { return this.evaluate(`(s, ...rest) => (${script})([...document.querySelectorAll(s)], ...rest)`, selector, ...args); }
  focus(selector) { return this.$eval(selector, (element) => element.focus()); }
  async click(selector) { await (await this.$(selector)).click(); }
  async type(selector, text) { await (await this.$(selector)).type(text); }
  async screenshot() { return Buffer.from(await this.send("screenshot", undefined, "GET"), "base64"); }

  point(...actions) { return this.send("actions", { actions: [{ type: "pointer", id: "mouse", actions }] }); }

  mouse = {
    down: () => this.point(down),
    up: () => this.point(up),
    move: (x, y, { steps = 1 } = {}) => {
      const [fromX, fromY] = this.#pointer;
      this.#pointer = [x, y];
      const along = (from, to, step) => Math.round(from + ((to - from) * (step + 1)) / steps);
      return this.point(...Array.from({ length: steps }, (_, i) => ({ type: "pointerMove", x: along(fromX, x, i), y: along(fromY, y, i) })));
    },
  };

  keyboard = {
    press: (key) => {
      const actions = ["keyDown", "keyUp"].map((type) => ({ type, value: keys[key] ?? key }));
      return this.send("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
    },
  };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts the driver. Each context is a browser of its own, which keeps nothing, and only one can be open. */
export async function launchWebKit(program) {
  const port = await freePort();
  const driver = spawn(program, [`--port=${port}`], { stdio: "ignore" });

  async function send(command, body, method = "POST") {
    // The driver has no limit of its own on a browser that never starts.
    const signal = AbortSignal.timeout(120_000);
    const response = await fetch(`http://127.0.0.1:${port}/${command}`, { method, body: JSON.stringify(body), signal });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${command}: ${value.error}: ${value.message}`);
    return value;
  }

  while (!(await send("status", undefined, "GET").catch(() => false))) {
    if (driver.exitCode !== null) throw new Error(`${program} ended with status ${driver.exitCode}`);
    await sleep(50);
  }

  async function createBrowserContext() {
    const alwaysMatch = { timeouts: { script: 300_000 }, "webkitgtk:browserOptions": { args: flags } };
    const { sessionId } = await send("session", { capabilities: { alwaysMatch } });
    const page = new Page((command, body, method) => send(`session/${sessionId}/${command}`, body, method));
    const end = () => send(`session/${sessionId}`, undefined, "DELETE");
    return { newPage: () => page, close: () => page.reportFaults().finally(end) };
  }

  return { createBrowserContext, close: () => driver.kill() };
}
