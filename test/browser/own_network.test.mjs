// The visitor's own network, and the sandbox's on the shelf.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { polylab, press, reach, reload, root, rows, saved, settle, shows, text, until, visitor } from "./harness.mjs";

const visit = visitor({ before, after }, ["--disable-gpu"]);
const sample = (name) => join(root, "testdata/networks", name);

async function pick(page, ...paths) {
  await (await page.$("#network-own input[type=file]")).uploadFile(...paths);
}

/** Drops samples on the page. */
async function drop(page, ...names) {
  await settle(page);
  await page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of files) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, names.map((name) => [name, [...readFileSync(sample(name))]]));
}

test("a state dict dropped on another chapter asks for its activation, and has the command line's twin", async (t) => {
  const page = await visit(t, "draw");
  await drop(page, "torch-tanh.safetensors", "torch-tanh.csv");
  await shows(page, "#network-own .sentence", /Choose the one/);
  assert.match(await text(page, "#network-own .drop"), /names and ranges of torch-tanh.csv/);
  await press(page, "#network-own", "Tanh");
  await shows(page, "#network-own .sentence", /81 weights/);
  const errors = rows(polylab("twin", sample("torch-tanh.onnx"), "--degree=4", "--data", sample("torch-tanh.csv"), "--table=errors"));
  const said = /by ([\d.]+)×10⁻⁴ of/.exec(await text(page, "#network-own .sentence"))[1];
  assert.equal(said, (errors[3].error * 1e4).toFixed(1));
  assert.doesNotMatch(await page.evaluate(() => location.hash), /data=table/);

  await drop(page, "torch-relu.onnx");
  await shows(page, "#network-own .sentence", /217 weights/);
  await drop(page, "torch-relu.csv");
  await until(page, () => /data=table/.test(location.hash));
});

test("a file that cannot be read is named, and the next one opens", async (t) => {
  const page = await visit(t, "network?view=embed&figure=own");
  await reach(page, "network-own");
  assert.match(await text(page, "#network-own .own-formula"), /v²·θ/);
  for (const [name, cause] of [["refused-conv.onnx", /\(Conv\)/], ["refused-pickle.pt", /pickle, which/]]) {
    await pick(page, sample(name));
    await shows(page, "#network-own .status", cause);
  }
  await pick(page, sample("softmax.onnx"));
  await shows(page, "#network-own .note", /softmax is left out/);
  await pick(page, sample("softmax.csv"));
  await shows(page, "#network-own .drop", /ranges of softmax.csv/);
  await page.select("#network-own select[data-param=own_output]", "3");
  await shows(page, "#network-own .own-formula", /output 3/);
});

test("the sandbox's network is kept, saved and opened, and its buttons keep their place", async (t) => {
  const page = await visit(t, "network?data=circle&layers=5&steps=200", { width: 390 });
  await settle(page);
  const height = () => page.$eval("#network-sandbox .trained", (row) => row.offsetHeight);
  const atRest = await height();
  await press(page, "#network-sandbox .trained", "Keep it");
  await shows(page, "#network-sandbox .trained", /Kept as circle-5\./);
  const file = await saved(page, "#network-sandbox .trained", "Save");
  polylab("run", "network?data=circle&layers=5&steps=200", "--out", join(page.downloads, "run"));
  assert.deepEqual(file, readFileSync(join(page.downloads, "run/circle-5.safetensors")));
  await page.$eval("[aria-label=Play]", (button) => button.click());
  await shows(page, "#network-sandbox .trained", /At rest/);
  assert.equal(await height(), atRest);

  await reload(page);
  await shows(page, "#network-sandbox .shelf li", /2→5→1 \(Tanh\), after 200 steps on Circle\. Gets [\d.]+.?% of 1000/);
  assert.equal(await text(page, "#network-sandbox .shelf summary"), "Your models (1)");
  await press(page, "#network-sandbox .shelf", "Your models");
  await press(page, "#network-sandbox .shelf li", "Open");
  await shows(page, "#network-own .sentence", /21 weights/);
  await press(page, "#network-sandbox .shelf li", "Delete");
  await shows(page, "#network-sandbox .shelf summary", /\(0\)/);
  writeFileSync(join(page.downloads, "mine.safetensors"), file);
  await pick(page, join(page.downloads, "mine.safetensors"));
  await shows(page, "#network-own .drop", /mine.safetensors is open/);
  await shows(page, "#network-sandbox .shelf summary", /\(1\)$/);
});
