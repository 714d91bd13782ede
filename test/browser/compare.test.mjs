// Comparisons, and the menu of tools.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { polylab, press, reach, reload, rows, saved, shows, text, until, visitor } from "./harness.mjs";

const visit = visitor({ before, after });

test("three ridges and three seeds are one plot, with the command line's numbers, and export bare", async (t) => {
  const link = "descent?samples=60&compare=ridge:0;1;100&seeds=3";
  const page = await visit(t, `${link}&view=embed&figure=sweep`);
  const figure = "#descent-sweep";
  await reach(page, "descent-sweep");
  assert.match(await text(page, `${figure} svg.chart`), /Ridge.* 0.*Ridge.* 1.*Ridge.* 100|Ridge.* 100.*Ridge.* 0/);
  assert.match(await text(page, `${figure} .caption`), /goes from.*medians over 3 seeds/);
  assert.equal(await page.$(`${figure} [data-param=ridge]`), null);

  const [here, there] = [rows(await saved(page, figure, "CSV")), rows(polylab("run", link))];
  const columns = (table) => table.map(({ ridge, seed, features, rank }) => [ridge, seed, features, rank]);
  assert.deepEqual(columns(here), columns(there));
  here.forEach((row, i) => assert(Math.abs(row.test_accuracy - there[i].test_accuracy) < 0.002, `row ${i}`));

  const bare = String(await saved(page, figure, "Bare SVG"));
  assert.match(bare, /features/);
  assert.doesNotMatch(bare, /<title|<desc|<rect|descent\?|medians/);
  const png = await saved(page, figure, "Bare PNG");
  const corner = await page.evaluate(async (bytes) => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    canvas.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
    return canvas.getImageData(0, 0, 1, 1).data[3];
  }, [...png]);
  assert.equal(corner, 0, "the background is transparent");
});

test("a comparison is set up, refused and ended from the menu, on a phone", async (t) => {
  const page = await visit(t, "network?steps=50&view=embed&figure=sandbox", { width: 390 });
  const figure = "#network-sandbox";
  await reach(page, "network-sandbox");
  await press(page, figure, "Compare…");
  await page.waitForSelector(`${figure} .comparing`);
  await page.select(`${figure} .comparing select`, "layers");
  await until(page, () => document.querySelector(".comparing input").value.includes("8,8"));
  const submit = async (values) => {
    await page.$eval(".comparing input", (field, values) => (field.value = values), values);
    await press(page, figure, "Show together");
  };
  await submit("8,8; many");
  await shows(page, "#notices", /layers cannot be "many"/);
  await press(page, "#notices", "Dismiss");
  assert(await page.$eval(".comparing input", (field) => field.checkVisibility() && field.value === "8,8; many"));
  await submit("8,8; 32");
  await until(page, () => location.hash.includes("compare=layers:8,8;32&seeds=3"));
  await shows(page, `${figure} .sentence`, /8,8.*32/);

  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => axe.run({ resultTypes: ["violations"] }));
  assert.deepEqual(violations.map((v) => `${v.id}: ${v.nodes[0].html.slice(0, 200)}`), []);
  assert(await page.evaluate(() => document.documentElement.scrollWidth <= document.documentElement.clientWidth));

  await reload(page);
  await shows(page, `${figure} .sentence`, /8,8.*32/);
  await press(page, figure, "Compare…");
  await press(page, figure, "End the comparison");
  await shows(page, `${figure} .sentence`, /^At step 50/);
  assert.doesNotMatch(await page.evaluate(() => location.hash), /compare|seeds/);
  await page.evaluate(() => history.back());
  await shows(page, `${figure} .sentence`, /8,8.*32/);
});

test("the menu of tools works by keyboard, and closes on Escape and on a click outside", async (t) => {
  const page = await visit(t, "approx?view=embed&figure=curve");
  await reach(page, "approx-curve");
  const menu = "#approx-curve .tools";
  const isOpen = () => page.$eval(menu, (menu) => menu.open);
  await page.focus(`${menu} > summary`);
  for (const key of ["Enter", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.waitForSelector(`${menu} .comparing`);
  await page.focus(`${menu} .comparing input`);
  await page.keyboard.press("Enter");
  await until(page, () => location.hash.includes("compare="));
  await reach(page, "approx-curve");
  await saved(page, menu, "CSV");
  assert(await isOpen(), "using it leaves it open");

  await page.keyboard.press("Escape");
  assert(!(await isOpen()));
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "Figure tools");
  await page.keyboard.press("Space");
  assert(await isOpen());
  await page.click("#approx-curve .sentence");
  assert(!(await isOpen()));
});
