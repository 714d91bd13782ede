// How long a visitor waits. BROWSER chooses the engine for `cold`; the other measures need Chromium.
import { join } from "node:path";
import { chapters as names, root, serve, sleep } from "../harness.mjs";
import { browser, fromNothing, host, longest, median, open, time, waitingIn } from "./stopwatch.mjs";

async function coldTable(label) {
  for (const chapter of process.env.CHAPTERS?.split(",") ?? names) {
    const [seen, first, last] = (await fromNothing(host, chapter)).map((seconds) => seconds.toFixed(1));
    console.log(`${chapter}${label}: a figure at ${seen} s, first result ${first} s, all ${last} s`);
  }
}

export const cold = () => coldTable("");

// All requests share the link.
export async function slowLink() {
  const bytesPerMillisecond = 1250;
  const piece = 25_000;
  let free = 0;
  const trickle = async (bytes, response) => {
    for (let at = 0; at < bytes.length; at += piece) {
      const part = bytes.subarray(at, at + piece);
      free = Math.max(free, performance.now() - 5) + part.length / bytesPerMillisecond;
      await sleep(free - performance.now());
      response.write(part);
    }
    response.end();
  };
  host.meddle = (name, bytes, response) => bytes && trickle(bytes, host.begin(name, response));
  await coldTable(" at 10 Mbit/s");
  host.meddle = () => false;
}

// DevTools slows only the main thread, so the whole browser is stopped for three quarters of the time.
export async function slowProcessor() {
  let going = true;
  const braking = (async () => {
    for (const group = -browser.process().pid; going; ) {
      const began = performance.now();
      await sleep(5);
      process.kill(group, "SIGSTOP");
      await sleep(3 * (performance.now() - began));
      process.kill(group, "SIGCONT");
    }
  })();
  await coldTable(" at a quarter of the speed").finally(() => (going = false));
  await braking;
}

// Each run is from a new profile, so it includes loading and compiling.
export async function release() {
  const earlier = Object.assign(await serve(), { folder: process.env.RELEASED ?? join(root, "dist/released") });
  for (const link of ["train?figure=curve", "noise?figure=curves", "descent?figure=sweep"]) {
    const [then, now] = [[], []];
    for (let turn = 0; turn < 7; turn++) {
      then.push((await fromNothing(earlier, `${link}&view=embed`))[2]);
      now.push((await fromNothing(host, `${link}&view=embed`))[2]);
    }
    console.log(`${link}: released ${median(then).toFixed(2)} s, now ${median(now).toFixed(2)} s, ratio ${(median(then) / median(now)).toFixed(2)}`);
  }
  earlier.close();
}

// Each visit follows a link from the pad.
export async function chapters() {
  for (const chapter of process.env.CHAPTERS?.split(",") ?? names.slice(1)) {
    const visits = [];
    while (visits.length < Number(process.env.VISITS ?? 3)) {
      const page = await open();
      visits.push([...(await time(page, chapter, waitingIn(chapter))), await longest(page)]);
      await page.close();
    }
    const [first, all] = [0, 1].map((k) => median(visits.map((visit) => visit[k])).toFixed(1));
    console.log(`${chapter}: first result ${first} s, all ${all} s, longest tasks ${visits.map((visit) => visit[2]).join(", ")} ms`);
  }
}
