// What crosses the room's network.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { go, root, sent, settle, shows, sleep } from "../harness.mjs";
import { host, newTab, phone, pressWaiting } from "./stopwatch.mjs";

const spell = (names) => `${(sent(names) / 1e6).toFixed(2)} MB`;

async function newcomer(address) {
  const page = await newTab(phone);
  page.setDefaultTimeout(300_000);
  host.requests.length = 0;
  await page.goto(address);
  await settle(page);
  return page;
}

export async function pad() {
  const page = await newcomer(host.url);
  await shows(page, "#offline", /pad now works/);
  const second = host.requests.findIndex((name) => /pen-(poly4|cnn)/.test(name));
  console.log(`draw: ${spell(host.requests.slice(0, second))} before the first answer, ${spell(host.requests)} in all`);
  await page.browserContext().close();
}

// A student opens every slide, and presses every button that a figure waits for.
export async function lecture() {
  const links = [...readFileSync(join(root, "public/lessons/en/lecture.md"), "utf8").matchAll(/^Link: (.*)/gm)].map((line) => line[1]);
  const page = await newcomer(host.url);
  for (const link of links) {
    await go(page, `${link}&view=present&guess=no`);
    await settle(page);
    await pressWaiting(page, "figure");
    await settle(page);
    if (await page.evaluate(() => Boolean(document.querySelector("figure[data-state=failed]")))) throw new Error(`${link} failed`);
  }
  console.log(`the lecture's ${links.length} slides: ${spell(host.requests)}`);
  await page.browserContext().close();
}

// Under a name that is not loopback's, plain http has no service worker, as on a room's network. A relay counts the bytes.
export async function reload() {
  const server = spawn("go", ["run", ".", "-addr", "127.0.0.1:0"], { cwd: root, detached: true, stdio: ["ignore", "pipe", "inherit"] });
  const { port } = new URL(/http\S+/.exec(await once(server.stdout, "data"))[0]);
  let bytes = 0;
  const relay = createServer((phone) => {
    const line = connect(port, "127.0.0.1").on("data", (chunk) => (bytes += chunk.length));
    phone.on("error", () => {}).pipe(line).on("error", () => {}).pipe(phone);
  });
  await once(relay.listen(0, "127.0.0.1").unref(), "listening");
  try {
    const page = await newcomer(`http://room.test:${relay.address().port}/#noise`);
    const first = bytes;
    await page.reload();
    await settle(page);
    await sleep(1000);
    console.log(`noise from go run . over plain http: ${first} bytes, and ${bytes - first} for a reload`);
    await page.browserContext().close();
  } finally {
    process.kill(-server.pid);
  }
}
