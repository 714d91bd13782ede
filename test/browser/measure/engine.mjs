// How the workers do, once the page has loaded.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { draw, go, root, settle, sleep } from "../harness.mjs";
import { inWorkers, longest, median, megabytes, open, time } from "./stopwatch.mjs";

async function report(link, waiting) {
  const page = await open();
  const [first, all] = await time(page, link, waiting);
  console.log(`${link}: first result ${first.toFixed(1)} s, all ${all.toFixed(1)} s, longest task ${await longest(page)} ms, workers ${await megabytes(page)} MB`);
  await page.close();
}

// The pad's worker, from a drawing to the scores of all three models.
export async function answer() {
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
}

// The two pages take turns, after a first run each that downloads and compiles.
export async function workers() {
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
}

// The time from the click to the last word from any busy worker.
export async function stop() {
  for (const [link, figure] of [["train?batches=200", "curve"], ["train?images=60000", "race"], ["noise?images=10000", "curves"], ["descent?samples=2000", "sweep"], ["student?trials=40&dim=6", "cliff"], ["tols?degree=14&samples=20000", "degrees"]]) {
    const [page, id] = [await open(), `#${link.split("?")[0]}-${figure}`];
    await go(page, `${link}&view=embed&figure=${figure}`);
    for (let polls = 0, began = Date.now(); polls < 20; await sleep(50)) {
      if (Date.now() - began > 30_000) throw new Error(`${link} does not compute for long enough to be stopped`);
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
}

export async function reruns() {
  for (const link of ["train?batches=6&view=embed&figure=curve", "noise?images=500&view=embed&figure=curves", "student?view=embed&figure=cliff"]) {
    const [page, sizes] = [await open(), []];
    for (let seed = 1; seed <= 21; seed++) {
      await time(page, `${link}&seed=${seed}`, link.startsWith("train") && "train-curve");
      sizes.push(Math.max(...(await megabytes(page))));
    }
    console.log(`${link}: largest worker ${sizes.join(" ")} MB`);
    await page.close();
  }
}

// An image CSV of 60,000 rows, and a table of 100,000.
export async function files() {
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
}

export const poly4 = () => report("train?models=poly4&images=60000&view=embed&figure=race", "train-race");

// A frame counts if it shows a later step than the one before.
export async function frames() {
  for (const width of [8, 1024]) {
    const page = await open();
    await time(page, `network?view=embed&figure=sandbox&layers=${width}&steps=10`);
    await page.click("[aria-label=Play]");
    await sleep(1000);
    const rate = await page.evaluate(async (seconds) => {
      const steps = new Set();
      for (const end = performance.now() + 1000 * seconds; performance.now() < end; await new Promise(requestAnimationFrame)) {
        steps.add(document.querySelector(".steps").textContent);
      }
      return steps.size / seconds;
    }, 4);
    console.log(`the sandbox at width ${width}: ${rate.toFixed(0)} frames a second`);
    await page.close();
  }
}
