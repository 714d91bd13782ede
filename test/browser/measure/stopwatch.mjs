// What the measures share: a host, a browser, and the timing of a link.
import { launch, serve, settle, sleep, withCores } from "../harness.mjs";

// An emulated graphics card would take half a core from the workers just to composite the page.
export const [host, browser] = [await serve(), await launch(["--disable-gpu-compositing", "--host-resolver-rules=MAP room.test 127.0.0.1"])];

export const phone = { width: 390, height: 844 };
const desktop = { width: 1440, height: 900 };

/** Returns a blank tab, in a new profile unless one is given. With no cores it reports the machine's. */
export async function newTab(screen, { cores, profile, from = host } = {}) {
  const page = Object.assign(await (profile ?? await browser.createBrowserContext()).newPage(), { host: from });
  await page.setViewport(screen);
  if (cores) await withCores(cores)(page);
  return page;
}

/** Presses the button of each figure in sight that waits for it, among those that a selector matches. */
export const pressWaiting = (page, figures) =>
  page.$$eval(`${figures}[data-state=idle] .status .primary`, (buttons) => buttons.filter((b) => b.checkVisibility()).forEach((b) => b.click()));

/** Opens the pad with a number of cores, and starts noting the main thread's long tasks. */
export async function open(cores = 2) {
  const page = await newTab(desktop, { cores, profile: browser });
  page.setDefaultTimeout(900_000);
  await page.goto(host.url);
  await settle(page);
  await sleep(1000);
  await page.evaluate(() => {
    window.longest = 0;
    new PerformanceObserver((list) => list.getEntries().forEach((task) => (window.longest = Math.max(window.longest, task.duration)))).observe({ type: "longtask" });
  });
  return page;
}

/** Follows a link, and presses the button of a figure that waits. Returns the seconds to the first result and to the last. */
export function time(page, link, waiting) {
  return page.evaluate(async (link, waiting) => {
    const pause = () => new Promise((resolve) => setTimeout(resolve, 20));
    let began = performance.now();
    let first;
    location.hash = link;
    while (!document.querySelector("figure[data-state=running]") && performance.now() - began < 500) await pause();
    for (let calm = 0; calm < 5; calm = document.querySelector("figure[data-state=running]") ? 0 : calm + 1) {
      await pause();
      const button = waiting && document.querySelector(`#${waiting}[data-state=idle] [data-on^='act.Run']`);
      if (button) [began, first, waiting, calm] = [performance.now(), button.click(), undefined, 0];
      if (!waiting && document.querySelector("[data-filled]")) first ??= performance.now() - began;
    }
    const failure = document.querySelector("figure[data-state=failed] .alarm");
    if (failure) throw new Error(failure.textContent);
    return [first / 1000, (performance.now() - began - 100) / 1000];
  }, link, waiting);
}

/** Names the figure whose button is to be pressed, if it waits: the link's own, or train's curve. */
export function waitingIn(link) {
  const figure = /figure=(\w+)/.exec(link)?.[1] ?? (link.startsWith("train") && "curve");
  return figure ? `${link.split("?")[0]}-${figure}` : "";
}

/** Opens a link in a new profile. Returns the seconds to the first chart of any kind, to the first live result, and to the last. */
export async function fromNothing(host, link) {
  const context = await browser.createBrowserContext();
  const page = await newTab(desktop, { cores: 2, profile: context, from: host });
  await page.goto(`${host.url}#${link}`, { waitUntil: "domcontentloaded" });
  const seconds = await page.evaluate(async (waiting) => {
    const has = (selector) => document.querySelector(selector);
    let seen, first, last;
    for (let calm = 0; calm < 8; await new Promise((resolve) => setTimeout(resolve, 20))) {
      has(`[id="${waiting}"][data-state=idle] .status .primary`)?.click();
      if (has("figure[data-state=failed]")) throw new Error(has("figure[data-state=failed] .alarm")?.textContent);
      if (has(".foretold, [data-filled]")) seen ??= performance.now();
      if (has(location.hash === "#draw" ? "output[data-model]:not(:empty)" : "[data-filled]")) first ??= performance.now();
      calm = first && !has("figure[data-state=running]") ? calm + 1 : 0;
      if (calm === 1) last = performance.now();
    }
    return [seen, first, last].map((ms) => ms / 1000);
  }, waitingIn(link));
  await context.close();
  await sleep(500); // for its processes to end
  return seconds;
}

export const inWorkers = async (page, script) => (await Promise.all(page.workers().map((w) => w.evaluate(script).catch(() => undefined)))).filter((x) => x !== undefined);
export const megabytes = (page) => inWorkers(page, () => Math.round(self.memory.buffer.byteLength / 1e6));
export const longest = async (page) => (await page.evaluate(() => window.longest)) || "under 50";
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
