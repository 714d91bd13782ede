// What a phone must hold: the renderer's memory, from Linux's /proc, and the images before a first point.
import { existsSync, readFileSync } from "node:fs";
import { chapters, go, press, settle, sleep } from "../harness.mjs";
import { browser, host, newTab, phone, pressWaiting } from "./stopwatch.mjs";

/** Watches the largest renderer, in MB. Linux updates its own record of the peak only now and then, so that is sampled too. */
async function watch() {
  const session = await browser.target().createCDPSession();
  const renderers = (await session.send("SystemInfo.getProcessInfo")).processInfo.filter(({ type }) => type === "renderer");
  await session.detach();
  const read = (field) => {
    const status = ({ id }) => (existsSync(`/proc/${id}`) ? readFileSync(`/proc/${id}/status`, "utf8") : "");
    return Math.round(Math.max(...renderers.map((one) => new RegExp(`${field}:\\s*(\\d+)`).exec(status(one))?.[1] ?? 0)) * 1.024e-3);
  };
  const gauge = { peak: 0, now: () => read("VmRSS") };
  gauge.timer = setInterval(() => (gauge.peak = Math.max(gauge.peak, read("VmHWM"))), 50);
  return gauge;
}

/** Opens a link in a new renderer, on a device that reports 8 cores. */
async function newcomer(link) {
  const page = await newTab(phone, { cores: 8 });
  page.setDefaultTimeout(900_000);
  await page.goto(`${host.url}#${link}`);
  return page;
}

/** Lets a chapter's figures run, and then each one that waits for its button, except the ledger's long recheck. */
async function work(page) {
  await settle(page);
  for (const id of await page.$$eval("figure[data-state=idle]:not(#ledger-recheck)", (figures) => figures.filter((f) => f.checkVisibility()).map((f) => f.id))) {
    await pressWaiting(page, `#${id}`);
    await settle(page);
  }
}

async function report(name, page, gauge) {
  await sleep(12_000);
  clearInterval(gauge.timer);
  console.log(`${name}: the renderer peaks at ${gauge.peak} MB, and holds ${gauge.now()} MB after 12 idle seconds`);
  await page.browserContext().close();
}

// Each chapter in a tab of its own.
export async function memory(links = process.env.CHAPTERS?.split(",") ?? chapters) {
  for (const link of links) {
    const page = await newcomer(link);
    const gauge = await watch();
    await work(page);
    await report(link, page, gauge);
  }
}

// All the chapters in one tab: with no pause, and then with ten seconds of reading after each.
export async function walk() {
  for (const pause of [0, 10]) {
    const page = await newcomer("");
    const [gauge, peaks] = [await watch(), []];
    for (const chapter of chapters) {
      await go(page, chapter);
      await work(page);
      await sleep(1000 * pause);
      peaks.push(`${chapter} ${gauge.peak}`);
    }
    await report(`one tab, pausing ${pause} s (the peak so far: ${peaks.join(", ")})`, page, gauge);
  }
}

// The host answers for one more shard whenever the page has fallen quiet without a point on the curve.
export async function firstPoint() {
  for (const data of ["mnist", "fashion"]) {
    const page = await newcomer(`train?data=${data}&view=embed&figure=curve`);
    const held = [];
    host.meddle = (name, bytes, response) => name.startsWith("data/") && held.push({ bytes, response }) > 0;
    await press(page, "#train-curve", "Download");
    let [shards, bytes] = [0, 0];
    const drawn = () => page.waitForSelector("#train-curve [data-filled]", { timeout: 3000 }).catch(() => false);
    while (!(await drawn())) {
      const next = held.shift();
      next?.response.end(next.bytes);
      if (next) [shards, bytes] = [shards + 1, bytes + next.bytes.length];
    }
    console.log(`train on ${data}: the first point after ${shards} shards, ${(bytes / 1e6).toFixed(2)} MB`);
    await page.browserContext().close();
    host.meddle = () => false;
  }
}
