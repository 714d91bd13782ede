// Choosing a table's columns as the files change.
import assert from "node:assert/strict";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { go, press, root, settle, shows, visitor } from "./harness.mjs";

const visit = visitor({ before, after });
const menu = "#yours-fit select[data-param=target]";
const shownTarget = (page) => page.$eval(menu, (select) => select.selectedOptions[0].textContent);

async function give(page, files) {
  const folder = mkdtempSync(join(tmpdir(), "polylab-"));
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
  await settle(page);
  await (await page.$("#yours-files input[type=file]")).uploadFile(...Object.keys(files).map((name) => join(folder, name)));
}

test("a choice stays with its table, and every error has a way out", async (t) => {
  const page = await visit(t, "yours?degree=1&target=gone&inputs=lost");
  await shows(page, ".yours-formula", /^Distance =/);
  await give(page, {
    "first.csv": '"dose, mg",1,y\n1,40,3\n2,10,5\n5,30,11\n7,80,15\n',
    "second.csv": "u,v,w\n1,5,2\n2,oops,4\n4,1,8\n9,2,18\n",
  });
  await shows(page, ".yours-formula", /^y = 1 \+ 2·\[dose, mg\]$/);
  await press(page, "#yours-fit", "1");
  await page.waitForFunction(() => location.hash.includes("inputs="));
  await shows(page, ".yours-formula", /^y = 1 \+ 2·\[dose, mg\]$/);
  await page.select(menu, "#1");
  await shows(page, ".yours-formula", /^dose, mg = −0.5 \+ 0.5·y$/);

  await press(page, "#yours-fit", "second.csv");
  await shows(page, "#yours-fit", /"oops" is not a number/);
  assert.equal(await shownTarget(page), "w");
  await press(page, "#yours-fit", "v");
  await shows(page, ".yours-formula", /^w = 2·u$/);

  await go(page, "yours?degree=1&sheet=third.csv&target=gone&inputs=lost");
  await shows(page, "#yours-fit", /no table "third.csv"/);
  await press(page, "#yours-fit", "Clear my choices");
  await shows(page, ".yours-formula", /^y =/);
  assert.equal(await shownTarget(page), "y");
});

test("the page names the totals and the codes that it left out", async (t) => {
  const page = await visit(t, "yours?degree=1", { width: 390 });
  await settle(page);
  const paths = ["subtotals.csv", "missing-code.csv"].map((name) => join(root, "testdata/ordinary", name));
  await (await page.$("#yours-files input[type=file]")).uploadFile(...paths);
  await shows(page, "#yours-fit", /sales = 400 − 2·price.*sum up others: 10, 19, 20/);
  await press(page, "#yours-fit", "missing-code.csv");
  await shows(page, "#yours-fit", /level = 300 \+ 0.5·day.*-99.99 \(level, ×2\)/);
  assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});
