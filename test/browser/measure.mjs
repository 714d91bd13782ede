// Measures the page as a visitor meets it, on a quiet machine: see docs/performance.md.
//
//   ./build.sh && node test/browser/measure.mjs [answer] [chapters] [workers] [stop] [reruns] [files] [poly4]
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chapters, draw, go, launch, root, serve, settle, sleep } from "./harness.mjs";

// An emulated graphics card would take half a core from the workers just to composite the page.
const [host, browser] = [await serve(), await launch(["--disable-gpu-compositing"])];

/** Opens the pad with a number of cores, and starts noting the main thread's long tasks. */
async function open(cores = 2) {
  const page = await browser.newPage();
  page.setDefaultTimeout(900_000);
  await page.setViewport({ width: 1440, height: 900 });
  await page.evaluateOnNewDocument((cores) => Object.defineProperty(navigator, "hardwareConcurrency", { value: cores }), cores);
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
function time(page, link, waiting) {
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

const inWorkers = async (page, script) => (await Promise.all(page.workers().map((w) => w.evaluate(script).catch(() => undefined)))).filter((x) => x !== undefined);
const megabytes = (page) => inWorkers(page, () => Math.round(self.memory.buffer.byteLength / 1e6));
const longest = async (page) => (await page.evaluate(() => window.longest)) || "under 50";
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function report(link, waiting) {
  const page = await open();
  const [first, all] = await time(page, link, waiting);
  console.log(`${link}: first result ${first.toFixed(1)} s, all ${all.toFixed(1)} s, longest task ${await longest(page)} ms, workers ${await megabytes(page)} MB`);
  await page.close();
}

const measures = {
  // The pad's worker, from a drawing to the scores of all three models.
  async answer() {
    const page = await open();
    await inWorkers(page, () => {
      const hear = self.onmessage;
      self.times = [];
      self.onmessage = (message, began = performance.now()) => (hear(message), times.push(performance.now() - began));
    });
    await draw(page, [Array.from({ length: 60 }, (_, i) => [0.5 + 0.25 * Math.sin(i / 5), 0.5 + 0.35 * Math.cos(i / 10)])], { lift: false });
    const times = (await inWorkers(page, () => self.times)).flat();
    console.log(`an answer: median ${median(times).toFixed(1)} ms of ${times.length}`);
    await page.close();
  },
  async chapters() {
    for (const chapter of chapters.slice(1)) await report(chapter, chapter === "train" && "train-curve");
  },
  // The two pages take turns, after a first run each that downloads and compiles.
  async workers() {
    for (const [link, waiting] of [["train?batches=20&view=embed&figure=curve", "train-curve"], ["noise?view=embed&figure=curves"]]) {
      const [pages, seconds] = [[await open(1), await open(2)], [[], []]];
      for (let seed = 1; seed <= 4; seed++) {
        for (const [i, page] of pages.entries()) {
          await page.bringToFront();
          seconds[i].push((await time(page, `${link}&seed=${seed}`, waiting))[1]);
        }
      }
      const [one, two] = seconds.map((runs) => median(runs.slice(1)));
      console.log(`${link}: one worker ${one.toFixed(1)} s, two ${two.toFixed(1)} s, ratio ${(one / two).toFixed(2)}; first runs ${seconds.map(([first]) => first.toFixed(1))}`);
      await Promise.all(pages.map((page) => page.close()));
    }
  },
  // The time from the click to the last word from any busy worker.
  async stop() {
    for (const [link, figure] of [["train?batches=200", "curve"], ["train?images=60000", "race"], ["noise?images=10000", "curves"], ["descent?samples=2000", "sweep"], ["student?trials=40", "cliff"], ["tols?degree=14&samples=20000", "degrees"]]) {
      const [page, id] = [await open(), `#${link.split("?")[0]}-${figure}`];
      await go(page, `${link}&view=embed&figure=${figure}`);
      for (let polls = 0; polls < 30; await sleep(50)) {
        polls = (await page.evaluate((id) => document.querySelector(`${id} [data-on^='act.Run']`)?.click() ?? /Computing/.test(document.querySelector(`${id} .status`)?.textContent), id)) ? polls + 1 : 0;
      }
      await inWorkers(page, () => {
        const post = self.employer.postMessage.bind(self.employer);
        self.employer.postMessage = (...message) => ((self.lastWord = Date.now()), post(...message));
      });
      const busy = page.workers();
      const clicked = await page.$eval(`${id} [data-on^='ui.Stop']`, (stop) => (stop.click(), Date.now()));
      await sleep(3000);
      const replaced = busy.filter((w) => !page.workers().includes(w)).length;
      console.log(`${link}: quiet after ${Math.max(clicked, ...(await inWorkers(page, () => self.lastWord))) - clicked} ms, ${replaced} workers replaced`);
      await page.close();
    }
  },
  async reruns() {
    for (const link of ["train?batches=6&view=embed&figure=curve", "noise?images=500&view=embed&figure=curves", "student?view=embed&figure=cliff"]) {
      const [page, sizes] = [await open(), []];
      for (let seed = 1; seed <= 21; seed++) {
        await time(page, `${link}&seed=${seed}`, link.startsWith("train") && "train-curve");
        sizes.push(Math.max(...(await megabytes(page))));
      }
      console.log(`${link}: largest worker ${sizes.join(" ")} MB`);
      await page.close();
    }
  },
  // An image CSV of 60,000 rows, and a table of 100,000.
  async files() {
    const folder = mkdtempSync(join(tmpdir(), "polylab-"));
    for (const [name, times] of [["ten-no-header.csv", 6000], ["yield.csv", 4167]]) {
      const [, header, body] = /^([A-Z].*\n)?([^]*)/.exec(readFileSync(join(root, "testdata/inputs", name), "utf8"));
      writeFileSync(join(folder, name), (header ?? "") + body.repeat(times));
      const page = await open();
      await time(page, "yours");
      await page.evaluate(() => (window.longest = 0));
      const began = performance.now();
      await (await page.$("#yours-files input[type=file]")).uploadFile(join(folder, name));
      await settle(page);
      console.log(`${name} × ${times}: ${((performance.now() - began) / 1000).toFixed(1)} s, longest task ${await longest(page)} ms, workers ${await megabytes(page)} MB`);
      await page.close();
    }
    rmSync(folder, { recursive: true });
  },
  poly4: () => report("train?models=poly4&images=60000&view=embed&figure=race", "train-race"),
};

try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(measures)) await measures[name]();
} finally {
  await browser.close();
  host.close();
}
