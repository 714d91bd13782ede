import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { chapters, go, polylab, press, reach, reload, rows, saved, settle, shows, text, until, visitor } from "./harness.mjs";

const visit = visitor({ before, after });
const inView = (page) => page.$$eval("figure", (figures) => figures.filter((f) => f.checkVisibility()).map((f) => f.id));

test("a clicker uncovers a figure and moves on, even from a slider, and a run can be pinned", async (t) => {
  const page = await visit(t, "approx?view=present&figure=minimax&guess=yes", { width: 1024, height: 768 });
  await reach(page, "approx-minimax");
  const chartShows = () => page.$eval("#approx-minimax svg.chart", (chart) => chart.checkVisibility({ visibilityProperty: true }));
  assert.deepEqual([await inView(page), await chartShows()], [["approx-minimax"], false]);
  await page.keyboard.press("PageDown");
  await until(page, () => !document.querySelector("[data-covered]"));
  assert(await chartShows());
  assert(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight), "the slide scrolls");
  await page.keyboard.press("p");
  await page.focus("#approx-minimax input[type=range]");
  await page.keyboard.press("ArrowLeft");
  await shows(page, "#approx-minimax .caption", /Pinned run \(.*: 12\)/);
  await page.keyboard.press("PageDown");
  await page.waitForSelector("#approx-twin[data-covered]");
  assert.deepEqual(await inView(page), ["approx-twin"]);
  await page.keyboard.press("Escape");
  await until(page, () => document.documentElement.dataset.view === "page");
});

test("a folded figure is presented open, and the clicker follows the menu's order", async (t) => {
  const page = await visit(t, "student?seed=1&view=present&figure=adversary&guess=yes&slide=18", { width: 1024, height: 768 });
  await page.waitForSelector("#student-adversary[data-covered]");
  assert.deepEqual(await inView(page), ["student-adversary"]);
  await go(page, `${chapters[1]}?view=present`);
  await shows(page, "#toolbar .place", new RegExp(`^${await text(page, `#nav-${chapters[1]}`)}, 1 of`));
  await page.keyboard.press("ArrowLeft");
  await shows(page, "#toolbar .place", new RegExp(`^${await text(page, `#nav-${chapters[0]}`)}, (\\d+) of \\1$`));
  await press(page, "#toolbar", "50-minute lecture");
  await shows(page, "#toolbar .place", /^Slide 1 of/);
});

test("sharing from loopback asks for the published address, and remembers it", async (t) => {
  const page = await visit(t, "spectrum?dim=2");
  await press(page, "#toolbar", "Share");
  await shows(page, "#share", /no phone can reach/);
  await page.type("#share input", "example.org/polylab/\n");
  await page.waitForSelector("#share .qr");
  await reload(page);
  await press(page, "#toolbar", "Share");
  await shows(page, "#share .address", /^https:..example.org.polylab.#spectrum\?dim=2$/);
});

test("a figure exports as SVG, PNG and CSV, with its link", async (t) => {
  const page = await visit(t, "spectrum?dim=2&degree=3");
  await reach(page, "spectrum-spectrum");
  const link = `${page.host.url}#spectrum?dim=2&degree=3&figure=spectrum`;
  assert(String(await saved(page, "#spectrum-spectrum", "SVG")).includes(`<desc>${link.replaceAll("&", "&amp;")}</desc>`));
  const png = await saved(page, "#spectrum-spectrum", "PNG");
  assert(png.toString("latin1", 1, 4) === "PNG" && png.length > 20_000);
  const ours = rows(await saved(page, "#spectrum-spectrum", "CSV"));
  assert.equal(ours[0].source, link);
  rows(polylab("run", link)).forEach((row, i) => assert(Math.abs(ours[i].condition / row.condition - 1) < 1e-9));
});

test("a course page can embed one figure without its controls", async (t) => {
  const course = `<link rel="icon" href="data:,"><iframe width="700" height="600" src="./#approx?view=embed&figure=minimax&hide=all"></iframe>`;
  const page = await visit(t, "", {
    file: "course.html",
    prepare: (_, host) => (host.meddle = (name, _bytes, response) => name === "course.html" && response.writeHead(200, { "Content-Type": "text/html" }).end(course)),
  });
  const frame = await (await page.$("iframe")).contentFrame();
  await reach(frame, "approx-minimax");
  assert.deepEqual([await inView(frame), await frame.$("[data-param]")], [["approx-minimax"], null]);
});

test("values show on hover and on focus, and points move by pointer and by key", async (t) => {
  const page = await visit(t, "spectrum?view=embed&figure=spectrum");
  await settle(page);
  await page.hover("svg.chart");
  assert.match(await text(page, "#tip"), /degree: \d/);
  while (!(await page.$("svg.chart:focus"))) await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  assert.match(await text(page, "#tip"), /degree: 2/);

  await go(page, "descent?view=embed");
  // The builder's drawing, which stands beside the figure at first, has points too.
  await page.waitForSelector("figure[data-state=done] [data-handle]");
  await settle(page);
  const box = await (await page.$("figure [data-handle]")).boundingBox();
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width / 2, box.y - 40, { steps: 3 });
  await page.mouse.up();
  const points = () => page.evaluate(() => /points=([^&]*)/.exec(location.hash)[1].split(",").map(Number));
  await until(page, () => /points=/.test(location.hash));
  await settle(page);
  const [x] = await points();
  await page.$eval("figure [data-handle]", (handle) => handle.focus());
  await page.keyboard.press("ArrowRight");
  await settle(page);
  assert((await points())[0] > x);
  await page.keyboard.press("Delete");
  await settle(page);
  assert.equal((await points()).length, 18);
  const plot = await (await page.$("figure [data-drag=tap]")).boundingBox();
  await page.mouse.click(plot.x + plot.width / 2, plot.y + 0.05 * plot.height);
  await settle(page);
  assert.deepEqual((await points()).slice(18), [0, 0.9]);
});
