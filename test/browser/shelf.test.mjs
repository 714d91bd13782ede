// The visitor's stored work, and the presenter's place.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { draw, go, press, reach, reload, root, saved, settle, seven, shows, text, until, visitor } from "./harness.mjs";

const visit = visitor({ before, after });
const names = (page) => page.$$eval(".shelf li:not(.gone) strong", (all) => all.map((name) => name.textContent));

/** Writes to the store as the first release did. */
const plant = (page, entries) => page.evaluate((entries) => new Promise((resolve) => {
  const opening = indexedDB.open("polylab", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("work");
  opening.onsuccess = () => {
    const transaction = opening.result.transaction("work", "readwrite");
    for (const [key, base64] of entries) transaction.objectStore("work").put(Uint8Array.from(atob(base64), (c) => c.charCodeAt(0)), key);
    transaction.oncomplete = resolve;
  };
}), Object.entries(entries).map(([key, value]) => [key, Buffer.from(value).toString("base64")]));

test("a slider replaces no model, and a second tab keeps in step", async (t) => {
  const page = await visit(t, "train?batches=2&size=300");
  const other = await page.browserContext().newPage();
  await other.goto(`${page.host.url}#draw`);
  await page.bringToFront();
  await press(page, "#train-curve", "Download");
  await shows(page, "#train-curve .trained", /Kept as train-poly2\./);
  const first = await text(page, ".shelf li .note");
  assert.match(first, /MNIST \(seed 1, batches: 2, batch size: 300, filter: 3\)\. Reads \d\d\.\d\d.?% of 10.000/);
  await page.focus("#train-curve input[type=range][data-param=size]");
  await page.keyboard.press("Home");
  await press(page, "#train-curve", "Keep it");
  await shows(other, ".shelf summary", /\(2\), using train-poly2$/);
  assert.equal(await text(other, ".shelf li .note"), first);
  await other.$eval("[aria-label='Delete train-poly2-2']", (button) => button.click());
  await shows(page, "#train-curve .trained", /not among yours/);
});

test("the first release's work opens, goes into one file, and comes back from it", async (t) => {
  const page = await visit(t, "draw", { width: 1024, height: 768 });
  const example = JSON.stringify({ label: "1", strokes: seven.map((stroke) => stroke.map((point) => point.map((x) => 1000 * x))) });
  const model = readFileSync(join(root, "core/modelfile/testdata/poly2-v1.safetensors.gz"));
  await plant(page, { "model/train-poly2": gunzipSync(model), "example/20261231T120000.000": `${example}\n`, "chosen-model": "taught" });
  await reload(page);
  await draw(page, seven);
  await shows(page, "output[data-model=yours]", /^1$/);
  await press(page, "#draw-answers", "Your models");
  const file = join(page.downloads, "copy.polylab");
  writeFileSync(file, await saved(page, ".shelf", "Save all"));

  await go(page, "draw?view=present&figure=answers");
  await until(page, () => document.documentElement.dataset.view === "present");
  await settle(page);
  assert(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight), "the slide scrolls");

  const fresh = await visit(t, "draw");
  await settle(fresh);
  await (await fresh.$(".shelf input[type=file]")).uploadFile(file);
  await shows(fresh, "#notices", /Models added: 1. Examples added: 1/);
  await shows(fresh, ".shelf summary", /using corrected digits/);
  await reload(fresh);
  await shows(fresh, ".shelf summary", /\(2\), using corrected digits/);
  assert.deepEqual(await names(fresh), ["corrected digits", "train-poly2"]);
});

test("a double click stores one example and deletes one", async (t) => {
  const page = await visit(t, "draw");
  await settle(page);
  await draw(page, seven);
  await press(page, "#draw-answers", "Wrong answer");
  for (const digit of [2, 5]) {
    await page.click(`.correction .row button:nth-child(${digit})`, { count: 2, delay: 80 });
    await shows(page, "output.corrected", new RegExp(`^${digit - 1}$`));
  }
  await shows(page, ".correction a", /\(2\)/);
  await page.click(".correction .examples button", { count: 2, delay: 80 });
  await settle(page);
  assert.equal(await text(page, ".correction .examples"), "4×");
});

test("Back returns to the place in the ledger", async (t) => {
  const page = await visit(t, "ledger");
  await reach(page, "ledger-stored");
  const top = await page.$$eval("#ledger-stored a[href^='#spectrum']", (links) => {
    links.at(-1).scrollIntoView({ block: "center" });
    const top = scrollY;
    links.at(-1).click();
    return top;
  });
  await until(page, () => document.documentElement.dataset.chapter === "spectrum");
  await page.evaluate(() => history.back());
  assert(top > 500);
  await until(page, (top) => document.documentElement.dataset.chapter === "ledger" && Math.abs(scrollY - top) < 2, top);
});
