// A study starts on its first task's data, and the rest follows while it runs.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { go, polylab, press, reach, rows, saved, sent, shows, until, visitor, withCores } from "./harness.mjs";

const visit = visitor({ before, after });
const curve = (query) => `train?${query}&view=embed&figure=curve`;
const shards = (page, split = "") => page.host.requests.filter((name) => name.startsWith(`data/mnist-${split}`));
const numbers = (page) => shards(page, "train").map((name) => Number(/train-(\d+)/.exec(name)[1]));

/** Has the host keep back every training shard but the first. Returns the responses that wait. */
function holdBack(page) {
  const held = [];
  page.host.meddle = (name, bytes, response) => /mnist-train-(?!00)/.test(name) && held.push({ bytes, response }) > 0;
  return held;
}

async function agrees(page, link) {
  const [ours, theirs] = [rows(await saved(page, "#train-curve", "CSV")), rows(polylab("run", link))];
  assert.equal(ours.length, theirs.length);
  for (const [i, row] of ours.entries()) {
    for (const column of ["single", "averaged"]) assert(Math.abs(row[column] - theirs[i][column]) <= 0.0003, `row ${i + 1}: ${row[column]}, ${theirs[i][column]}`);
  }
}

test("the paper's curve has its first point after 2.5 MB, asks for two shards at a time, and none after Stop", async (t) => {
  const page = await visit(t, curve("seed=1"));
  const held = holdBack(page);
  await press(page, "#train-curve", "Download");
  await page.waitForSelector("#train-curve [data-filled]");
  const answered = shards(page).filter((name) => !/train-(?!00)/.test(name));
  assert(sent(answered) <= 2_500_000 && answered.length === 6, `${answered}: ${sent(answered)} bytes`);
  await shows(page, "#train-curve .status", /7\.9.MB to come/);
  await until(page, () => document.querySelector("#train-curve progress").value >= 8); // the first shard's four batches
  assert.deepEqual(numbers(page).toSorted(), [0, 1, 2]);
  await press(page, "#train-curve", "Stop");
  await shows(page, "#train-curve .status", /Stopped/);
  held.forEach(({ bytes, response }) => response.end(bytes));
  await page.focus("#train-curve input[type=range][data-param=batches]");
  await page.keyboard.press("Home");
  await reach(page, "train-curve");
  assert.deepEqual(numbers(page).toSorted(), [0, 1, 2]);
});

test("a shard that fails half-way leaves the curve, which goes on after Retry", async (t) => {
  const link = curve("batches=30&size=300");
  const page = await visit(t, link, { prepare: withCores(8) });
  page.host.meddle = (name, bytes, response) =>
    name.includes("train-01") && (response.writeHead(200, { "Content-Length": bytes.length }).write(bytes.subarray(0, 300_000), () => response.destroy()), true);
  await press(page, "#train-curve", "Download");
  await shows(page, "#train-curve .alarm", /download failed/);
  assert(await page.$("#train-curve [data-filled]"));
  page.host.meddle = () => false;
  await press(page, "#train-curve", "Retry");
  await shows(page, "#train-curve[data-state=done]", /average of 30/);
  await agrees(page, link);
  assert.deepEqual(numbers(page).toSorted(), [0, 1, 1, 2]);
});

test("a comparison streams each run's shards, on one worker too", async (t) => {
  const link = curve("batches=3&size=100&compare=filter:1;2&seeds=2");
  const page = await visit(t, link, { prepare: withCores(1) });
  const held = holdBack(page);
  await press(page, "#train-curve", "Download");
  await until(page, () => document.querySelector("#train-curve progress").value >= 49);
  held.forEach(({ bytes, response }) => response.end(bytes));
  page.host.meddle = () => false;
  await reach(page, "train-curve");
  await agrees(page, link);
  assert.deepEqual(numbers(page), [0, 1]);
});

test("idle workers end, and one stays for the next run", async (t) => {
  const prepare = async (page) => {
    await withCores(8)(page);
    await page.evaluateOnNewDocument(() => {
      window.atWork = new Set();
      window.Worker = class extends Worker {
        constructor(script, options) {
          super(script, options);
          if (options?.name === "task") window.atWork.add(this);
          window.most = Math.max(window.most ?? 0, window.atWork.size);
        }
        terminate() {
          window.atWork.delete(this);
          super.terminate();
        }
      };
    });
  };
  const page = await visit(t, curve("batches=4"), { prepare });
  await press(page, "#train-curve", "Download");
  await reach(page, "train-curve");
  assert([1, 2].includes(await page.evaluate(() => window.most)), "memory leaves room for two workers at most");
  await until(page, () => window.atWork.size === 1);
  await go(page, curve("batches=2&size=50"));
  await press(page, "#train-curve", "Run");
  await shows(page, "#train-curve[data-state=done]", /average of 2/);
});
