// The chapter on the visitor's own files.
import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { polylab, press, reach, root, rows, saved, settle, shows, text, until, visitor } from "./harness.mjs";

const visit = visitor({ before, after });
const inputs = join(root, "testdata/inputs");

async function give(page, ...paths) {
  await settle(page);
  await (await page.$("#yours-files input[type=file]")).uploadFile(...paths);
}

function write(name, contents) {
  const path = join(mkdtempSync(join(tmpdir(), "polylab-")), name);
  writeFileSync(path, contents);
  return path;
}

const texts = (page, selector) => page.$$eval(selector, (all) => all.map((element) => element.textContent));

test("every sample file gets its answer, and bad ones lose nothing", async (t) => {
  const page = await visit(t, "yours");
  await shows(page, "#yours-files", /of 40 labelled images/);
  const names = readdirSync(inputs);
  await give(page, ...names.map((name) => join(inputs, name)));
  await shows(page, "#yours-files", /70 of 70 labelled images/);

  await press(page, "#yours-files", "The numbers");
  const answers = rows(await saved(page, "#yours-files", "Save answers"));
  for (const name of names.filter((name) => /^(\d|ten)-(?!labels)/.test(name))) {
    const read = answers.filter((row) => row.file === name).map((row) => row.prediction).join("");
    assert.equal(read, name.startsWith("ten") ? "0128645379" : name[0], name);
  }
  const warnings = await texts(page, "#yours-files .warning");
  assert.deepEqual(warnings.map((line) => line.split(":")[0]), names.filter((name) => name.startsWith("bad-")));

  await shows(page, "#yours-fit", /predicts Yield exactly/);
  assert.equal(await text(page, ".yours-formula"), "Yield = 5 + 2·Temperature − 3·Pressure + 0.25·Temperature·Pressure");

  await press(page, "#yours-files", "Transpose");
  await shows(page, "#yours-files", /gets [1-4]?\d of 70 labelled/);
});

test("a table's names stay text, and the fit is the command line's", async (t) => {
  const page = await visit(t, "yours", { width: 390 });
  const lines = Array.from({ length: 30 }, (_, i) => `${i},5;${i % 2};Ayr;${i === 7 ? "" : (i * i) % 17}`);
  const path = write("trial.csv", ["\ufeffA title", "", "<i>dose</i>, mg;=on;town;y", ...lines].join("\r\n"));
  await give(page, path);
  await shows(page, "#yours-fit", /not unique.*empty cells: 1.*not used: town/);
  await reach(page, "yours-fit");
  assert.match(await text(page, ".yours-formula"), /<i>dose<\/i>, mg/);
  await press(page, "#yours-fit", "The numbers");
  const withoutLink = String(await saved(page, "#yours-fit", "Save coefficients")).replace(/,[^,\n]*$/gm, "");
  assert.equal(withoutLink, polylab("fit", path, "--target", "y", "--degree", "2"));
  assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

  await press(page, "#yours-fit", "=on");
  await until(page, () => !/=on/.test(document.querySelector(".yours-formula").textContent));
  assert.match(await text(page, ".yours-formula"), /^y =/, "the fit vanished while the next was computed");
  await page.select("#yours-fit select[data-param=target]", "=on");
  await shows(page, ".yours-formula", /^=on =/);
});

test("a model trained on the visitor's classes goes through noise", async (t) => {
  const page = await visit(t, "yours");
  const [ring, bar] = readFileSync(join(inputs, "ten-no-header.csv"), "utf8").split("\n").map((line) => line.slice(1));
  const marked = (row, i) => row.replace(",0", `,${i}`); // repeats would be left out
  await give(page, write("shapes.csv", Array.from({ length: 10 }, (_, i) => `<b>o${marked(ring, i)}\nbar${marked(bar, i)}\n`).join("")));
  await shows(page, "#yours-files", /never seen the class of 20/);
  await press(page, "#yours-training", "Run");
  await shows(page, "#yours-training", /from 16 images, .* gets 100.0.?% of the 4 held out/);
  assert((await texts(page, "#yours-training svg text")).includes("<b>o"));

  await page.select("#yours-files select[data-param=model]", "yours");
  await shows(page, "#yours-files", /20 of 20 labelled/);
  await page.$eval("#yours-training a[href^='#noise']", (link) => link.click());
  await reach(page, "noise-curves");
});

test("the page stays responsive while it reads 60,000 rows", async (t) => {
  const page = await visit(t, "yours?model=pen-poly2");
  await give(page, write("many.csv", readFileSync(join(inputs, "ten-no-header.csv"), "utf8").repeat(6000)));
  await reach(page, "yours-files", "running");
  await press(page, "#yours-files", "Stop");
  await reach(page, "yours-files", "idle");
  await press(page, "#yours-files", "Run");
  await shows(page, "#yours-files", /of 60.000 labelled images/);
});
