// Double descent, random labels, the start and grokking.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { go, polylab, press, reach, rows, saved, shows, text, visitor } from "./harness.mjs";

const visit = visitor({ before, after });

async function bothTables(page, figure, table, link) {
  await press(page, figure, "The numbers");
  const here = rows(await saved(page, figure, `Save ${table}`));
  for (const row of here) delete row.source;
  return [here, rows(polylab("run", link, "--table", table))];
}

test("test error descends twice, with the command line's numbers, and a width is chosen by pointer or key", async (t) => {
  const page = await visit(t, "capacity?view=present&figure=widths");
  await reach(page, "capacity-widths");
  assert.match(await text(page, "#capacity-widths .sentence"), /double descent.*first to fit all 300/);
  const strip = (width) => `#capacity-widths svg [role=button][aria-label*="neurons: ${width},"]`;
  await page.click(strip(8));
  await shows(page, "#capacity-widths svg", /Width 8, as it trains/);
  await page.$eval(strip(128), (button) => button.focus());
  await page.keyboard.press("Enter");
  await shows(page, "#capacity-widths svg", /Width 128, as it trains/);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await shows(page, "#capacity-widths svg", /Width 256, as it trains/);
  await page.keyboard.press("Escape");
  await reach(page, "capacity-widths");
  assert.deepEqual(...(await bothTables(page, "#capacity-widths", "widths", "capacity")));
});

test("random labels are fitted, unless the network is narrow", async (t) => {
  const page = await visit(t, "capacity?view=embed&figure=memorize");
  await shows(page, "#capacity-memorize .sentence", /fits the shuffled ones.*can do either/);
  await press(page, "#capacity-memorize", "Too narrow");
  await shows(page, "#capacity-memorize .sentence", /still misses.*Guessing would miss/);
});

test("the start matters with ReLU, and not with a quadratic", async (t) => {
  const page = await visit(t, "capacity?view=embed&figure=start");
  await shows(page, "#capacity-start .sentence", /Every student fits.*the start matters/);
  await press(page, "#capacity-start", "A quadratic");
  await shows(page, "#capacity-start .sentence", /leave no choice/);
});

test("weight decay switches grokking on, with the command line's numbers", async (t) => {
  const page = await visit(t, "capacity?grok_decay=0&widths=2&steps=10");
  await page.waitForSelector("#capacity-grokking");
  await page.$eval("#capacity-grokking", (figure) => figure.scrollIntoView());
  await shows(page, "#capacity-grokking .sentence", /short of 98%/);
  await press(page, "#capacity-grokking", "With weight decay");
  await shows(page, "#capacity-grokking .sentence", /has grokked/);
  assert.deepEqual(...(await bothTables(page, "#capacity-grokking", "grokking", "capacity")));
});

test("the visitor's own images are asked for, and then learnt", async (t) => {
  const page = await visit(t, "capacity?data=yours&widths=1,32&noise=0");
  await shows(page, "#capacity-widths .status", /no files of yours/);
  const bar = (upright, at) => Array.from({ length: 784 }, (_, i) => ((upright ? i % 28 : Math.floor(i / 28)) === at ? 255 : 0));
  const lines = Array.from({ length: 40 }, (_, i) => [i % 2 ? "upright" : "flat", ...bar(i % 2, 4 + (i >> 1))].join());
  const file = join(page.downloads, "bars.csv");
  writeFileSync(file, lines.join("\n"));
  await (await page.$("#capacity-own input[type=file]")).uploadFile(file);
  await shows(page, "#capacity-widths .sentence", /all 32 training labels/);
  await shows(page, "#capacity-memorize svg", /upright|flat/);
});

test("a long request waits for its button, and a huge one is refused", async (t) => {
  const page = await visit(t, "capacity?view=embed&figure=widths&samples=4000");
  await shows(page, "#capacity-widths .status", /may take up to/);
  await go(page, "capacity?view=embed&figure=widths&samples=20000&widths=8192");
  await shows(page, "#capacity-widths .status", /the limit is 400 MB/);
});
