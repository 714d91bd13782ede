import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { deflateSync } from "node:zlib";
import axe from "axe-core";
import { go, press, reach, reload, saved, shows, started, stored, text, unplugged, until, visitor } from "./harness.mjs";

const visit = visitor({ before, after });
const packed = (lesson) => `z.${deflateSync(lesson).toString("base64url")}`;
const values = (page, selector) => page.$$eval(selector, (fields) => fields.map((field) => field.value));
const holds = (page, selector, value) => until(page, (selector, value) => document.querySelector(selector)?.value === value, selector, value);

const markup = `<img src="picture.png"><script>document.title = "ran"</script>`;
const lesson = `# Lección ${markup}
## Nine
Link: descent?figure=curve&degree=9&hide=all&guess=yes
Question: Would you trust it? ${markup}
Notes: SECRET
## Lost
Link: descent?figure=gone
## Puzzle
Link: draw?figure=puzzle
`;

async function accessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => axe.run({ resultTypes: ["violations"] }));
  assert.deepEqual(violations.map((v) => `${v.id}: ${v.nodes[0].html.slice(0, 200)}`), []);
  assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "it scrolls sideways");
}

async function openFile(page, name, contents) {
  const path = join(page.downloads, name);
  writeFileSync(path, contents);
  await (await page.waitForSelector("#lessons input[type=file]")).uploadFile(path);
}

test("a teacher makes a lesson in two tabs, reorders it, shares it and presents it", async (t) => {
  const page = await visit(t, "approx?degree=3", { width: 1024, height: 768 });
  await reach(page, "approx-minimax");
  await press(page, "#approx-minimax", "Add to my lesson");
  await shows(page, "#notices", /Added as slide 1/);
  await press(page, "#toolbar", "Lessons");

  const other = await page.browserContext().newPage();
  await other.goto(`${page.host.url}#draw`);
  await started(other);
  await press(other, "#draw-puzzle", "Add to my lesson");
  await shows(other, "#notices", /Added as slide 2/);
  await page.bringToFront();
  await page.waitForSelector("#lessons li + li");
  await other.close();

  const title = "A title that is typed faster than the page is drawn";
  await page.type("#lessons article input", title);
  await page.type("#lessons li .control:last-child textarea", "SECRET\nnotes");
  await press(page, "#lessons", "Move down");
  await holds(page, "#lessons li + li .control:last-child textarea", "SECRET\nnotes");
  assert.deepEqual(await values(page, "#lessons li .control:last-child textarea"), ["", "SECRET\nnotes"]);
  await accessible(page);
  await reload(page);
  await holds(page, "#lessons article input", title);
  const file = String(await saved(page, "#lessons", "Save as text"));
  assert.match(file, /^# A title .*Link: draw\?.*Link: approx\?degree=3&.*Notes: SECRET\nnotes\n$/s);

  await press(page, "#lessons", "Link for teachers");
  await shows(page, "#share .address", /lesson=z/);
  const colleague = await visit(t, (await text(page, "#share .address")).split("#")[1]);
  assert.equal(String(await saved(colleague, "#lessons", "Save as text")), file);

  await page.bringToFront();
  await press(page, "#lessons", "Present");
  await reach(page, "draw-puzzle");
  await page.keyboard.press("PageDown");
  await reach(page, "approx-minimax");
  assert(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight), "the slide scrolls");
  await page.keyboard.press("n");
  await shows(page, "#slide", /SECRET/);
});

test("a clicker shows the end of a slide that is a little too tall, and then moves on", async (t) => {
  const tall = "## Seeds\nLink: descent?figure=curve&seeds=3&compare=calm:0;2&guess=yes\nQuestion: Which?\n## Next\nLink: approx";
  const page = await visit(t, `draw?view=present&lesson=${packed(tall)}`, { width: 1024, height: 768 });
  await reach(page, "descent-curve");
  await page.keyboard.press("PageDown");
  await page.waitForSelector("#descent-curve:not([data-covered])");
  const end = () => page.$eval("#descent-curve .caption", (caption) => caption.getBoundingClientRect().bottom - innerHeight);
  await page.setViewport({ width: 1024, height: Math.round(768 + (await end()) - 60) });
  assert((await end()) > 10 && (await page.evaluate(() => document.documentElement.scrollHeight < 1.3 * innerHeight)));
  await page.keyboard.press("PageDown");
  assert((await end()) <= 1 && /slide=1/.test(page.url()));
  await page.keyboard.press("PageDown");
  await shows(page, "#toolbar", /Slide 2 of 2/);
});

test("a student fills in a worksheet on a phone, and saves a file that stands alone", async (t) => {
  const page = await visit(t, `draw?view=worksheet&lesson=${packed(lesson)}`, { width: 390, height: 800 });
  await reach(page, "descent-curve");
  await page.focus("#descent-curve input[type=range]");
  await page.keyboard.press("ArrowLeft");
  await until(page, () => /degree=8/.test(location.hash));
  await page.type("#worksheet textarea", markup);
  await reach(page, "descent-curve");
  await accessible(page);
  await press(page, "#worksheet", "Next");
  await shows(page, "#slide", /Slide 2, “Lost”, has no figure/);
  await holds(page, "#worksheet textarea", "");
  await press(page, "#worksheet", "Next");
  await reach(page, "draw-puzzle");
  await page.type("#worksheet input", "Ana");
  await reload(page);
  await holds(page, "#worksheet input", "Ana");
  const file = String(await saved(page, "#worksheet", "Save to hand in"));
  assert.doesNotMatch(file + (await page.content()), /SECRET/);

  await stored(page);
  page.host.meddle = (name, _bytes, response) => name === "ana.html" && response.writeHead(200, { "Content-Type": "text/html" }).end(file);
  await page.goto(`${page.host.url}ana.html`);
  assert.deepEqual([await text(page, ".answer"), await page.$("script, :not(figure) > img")], [markup, null]);
  assert.deepEqual(await page.$$eval("figure > img", (all) => all.map((figure) => figure.naturalWidth > 800)), [true, true]);
  assert(!page.host.requests.includes("picture.png"));
  await page.click("a");
  await reach(page, "descent-curve");
  assert.match(page.url(), /#descent\?degree=8&/);
});

test("a reload waits for typing that is not yet stored", async (t) => {
  const page = await visit(t, `draw?view=worksheet&lesson=${packed(lesson)}`);
  await reach(page, "descent-curve");
  await page.evaluate(() => {
    window.busy = true;
    const occupy = (store) => window.busy && (store.count().onsuccess = () => occupy(store));
    window.transact("readwrite", occupy);
  });
  await page.type("#worksheet textarea", "Too wild");
  const asked = new Promise((resolve) => page.once("dialog", (dialog) => dialog.dismiss().then(() => resolve(dialog.type()))));
  await page.evaluate(() => setTimeout(() => location.reload()));
  assert.equal(await Promise.race([asked, page.waitForNavigation().then(() => "no question", () => {})]), "beforeunload");
  await page.evaluate(() => (window.busy = false));
  await reload(page);
  await holds(page, "#worksheet textarea", "Too wild");
});

test("files and links are read within their limits, and the built-in lessons need no network", async (t) => {
  const page = await visit(t, "draw?view=lessons", { width: 390, height: 800 });
  await openFile(page, "notepad.txt", Buffer.from(`\ufeff${lesson.replaceAll("\n", "\r\n")}`, "utf16le"));
  await holds(page, "#lessons article input", `Lección ${markup}`);
  await openFile(page, "old.txt", Buffer.from(lesson, "latin1"));
  await shows(page, "#notices", /old.txt .* line 1 is not UTF-8/);
  await go(page, `draw?view=present&lesson=${packed(lesson + " ".repeat(90e6))}`);
  await shows(page, "#slide", /over the limit of 100 kB/);
  await go(page, `draw?view=present&lesson=${packed(lesson).slice(0, -9)}`);
  await shows(page, "#slide", /damaged or cut short/);

  await shows(page, "#offline", /pad now works/);
  await stored(page);
  page.host.meddle = unplugged;
  await page.goto(`${page.host.url}es.html#draw?lesson=short&view=present`);
  await shows(page, "#toolbar", /Diapositiva 1 de/);
  await page.keyboard.press("Escape");
  await until(page, () => document.documentElement.dataset.view === "page");
  const middles = await page.$$eval(".masthead :is(h1, button)", (all) =>
    all.filter((e) => e.checkVisibility()).map((e) => e.offsetTop + e.offsetHeight / 2));
  assert(Math.max(...middles) - Math.min(...middles) < 5, "the header is more than one line");
});
