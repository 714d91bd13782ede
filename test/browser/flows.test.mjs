// The main flows, which run in Chromium, Firefox and WebKit. They keep to what webkit.mjs offers of a page.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { draw, go, isFirefox, polylab, press, reach, read, reload, root, rows, settle, seven, shows, text, unplugged, until, visitor, withCores } from "./harness.mjs";

const visit = visitor({ before, after });

/** Opens a figure's table of numbers and returns its rows. */
async function numbers(page, id) {
  await press(page, `#${id}`, "The numbers");
  await page.waitForSelector(`#${id} .tools table`);
  return rows(await page.$eval(`#${id} .tools table`, (table) => [...table.rows].map((row) => [...row.cells].map((c) => c.textContent)).join("\n")));
}

test("the models read a 7 during the stroke, and an empty pad gives no answer", async (t) => {
  const page = await visit(t, "");
  await until(page, () => document.querySelector("output[data-model]").textContent); // of a digit that draws itself
  await press(page, "#draw-answers", "Clear");
  await settle(page);
  await read(page, "");
  await draw(page, seven, { lift: false });
  await read(page, "7");
  await page.mouse.up();
  await page.click("#panel-draw-reasons > summary");
  await shows(page, "#draw-reasons .sentence", /why 7/);
  await press(page, "#draw-answers", "Clear");
  await read(page, "");
  await press(page, "#draw-answers", "Undo");
  await read(page, "7");
  await press(page, "#draw-answers", "Clear");
  await read(page, "");
  await draw(page, seven.map((stroke) => stroke.map(([x, y]) => [0.78 + x / 5, 0.78 + y / 5])));
  await read(page, "7");
  await press(page, "#draw-answers", "Try a piece of clothing");
  await read(page, "ankle boot");
});

test("training in the tab agrees with the command line, and its model reads the pad", async (t) => {
  const link = "train?seed=3";
  const page = await visit(t, link);
  await shows(page, "#train-curve .status", /Download \d+\.\d.MB/);
  assert(!page.host.requests.some((name) => name.includes("-train-")), "it downloaded the images unasked");
  await press(page, "#train-curve", "Download");
  await reach(page, "train-curve");
  const [ours, theirs] = [await numbers(page, "train-curve"), rows(polylab("run", link))];
  assert.equal(ours.length, theirs.length);
  for (const [i, row] of ours.entries()) {
    for (const column of ["single", "averaged"]) assert(Math.abs(row[column] - theirs[i][column]) <= 0.001, `batch ${i + 1}: ${row[column]}, ${theirs[i][column]}`);
  }
  await go(page, "draw");
  await page.waitForSelector("output[data-model=yours]");
  await reload(page);
  await page.waitForSelector("output[data-model=yours]");
  await draw(page, seven);
  await shows(page, "output[data-model=yours]", /^7$/);
});

test("noise in the tab agrees with the command line", async (t) => {
  const link = "noise?images=300&view=embed&figure=curves";
  const page = await visit(t, link);
  await reach(page, "noise-curves");
  const [ours, theirs] = [await numbers(page, "noise-curves"), rows(polylab("run", link))];
  assert.deepEqual(ours.map((row) => row.model), theirs.map((row) => row.model));
  for (const [i, row] of ours.entries()) assert(Math.abs(row.accuracy - theirs[i].accuracy) < 0.004, `${row.model} at ${row.level}`);
});

// Headless Firefox has no WebGL2 without a graphics card.
test("the wall is painted, and a click on it picks a tile", { skip: isFirefox }, async (t) => {
  const page = await visit(t, "noise?view=embed&figure=wall&images=100&models=poly2");
  await reach(page, "noise-wall");
  await until(page, () => {
    const surface = document.getElementById("wall")?.contentDocument?.querySelector("canvas");
    const context = new OffscreenCanvas(64, 64).getContext("2d");
    if (surface) context.drawImage(surface, 0, 0, 64, 64);
    return new Set(new Uint32Array(context.getImageData(0, 0, 64, 64).data.buffer)).size > 20;
  });
  const box = await (await page.$("#wall")).boundingBox();
  await page.mouse.move(box.x + (box.width * 2.5) / 12, box.y + (box.height * 1.5) / 5);
  await page.mouse.down();
  await page.mouse.up();
  await shows(page, "#noise-wall svg", /Tile 15:/);
});

test("a control changes the link, and Back undoes it", async (t) => {
  const page = await visit(t, "approx?view=embed&figure=curve");
  await reach(page, "approx-curve");
  const first = await text(page, "#approx-curve .sentence");
  await page.focus("#approx-curve input[type=range]");
  await page.keyboard.press("Home");
  await until(page, (first) => location.hash.includes("degree=1&seed=1") && document.querySelector("#approx-curve .sentence").textContent !== first, first);
  await page.evaluate(() => history.back());
  await until(page, (first) => document.querySelector("#approx-curve .sentence").textContent === first, first);
  assert.equal(await page.$eval("#approx-curve input[type=range]", (slider) => slider.value), "12");
});

test("a picked picture is read", async (t) => {
  const page = await visit(t, "yours?view=embed&figure=files");
  await settle(page);
  await (await page.$("#yours-files input[type=file]")).uploadFile(join(root, "testdata/inputs/5-photo-ruled-paper.jpg"));
  await shows(page, "#yours-files .sentence", /\b5\b/);
});

test("taught symbols are learnt at once and survive a reload", async (t) => {
  const page = await visit(t, "yours?view=embed&figure=teach");
  const symbols = {
    "<b>up": (d) => [[[0.2, 0.8], [0.5 + d, 0.2], [0.8, 0.8 - d]]],
    plus: (d) => [[[0.2, 0.5 + d], [0.8, 0.5]], [[0.5, 0.2], [0.5 - d, 0.8]]],
  };
  await settle(page);
  let count = 0;
  for (const [name, strokes] of Object.entries(symbols)) {
    for (const wobble of [-0.05, 0.05]) {
      await draw(page, strokes(wobble));
      await page.$eval("#yours-teach input[name=text]", (input, name) => (input.value = name), name);
      await press(page, "#yours-teach", "Add example");
      await shows(page, "#yours-teach .note", new RegExp(`device: ${++count}`));
    }
  }
  await reload(page);
  await shows(page, "#yours-teach .note", /device: 4/);
  await draw(page, symbols["<b>up"](0));
  await shows(page, "output[data-model=yours]", /^<b>up$/);
  await press(page, "#yours-teach", "Delete them all");
  await until(page, () => document.querySelector("output[data-model=yours]").textContent === "");
});

test("the page itself starts every worker, and for the tasks as many as they need", async (t) => {
  const prepare = async (page) => {
    await withCores(16)(page);
    await page.evaluateOnNewDocument(() => {
      window.roles = [];
      window.Worker = class extends Worker {
        constructor(script, options) {
          super(script, options);
          window.roles.push(options?.name ?? "fetcher");
        }
      };
    });
  };
  const page = await visit(t, "approx?view=embed&figure=curve", { prepare });
  await reach(page, "approx-curve");
  const roles = () => page.evaluate(() => window.roles.toSorted());
  assert.deepEqual(await roles(), ["coordinator", "fetcher", "pad", "task"]);
  await go(page, "student?view=embed&figure=cliff");
  await page.waitForSelector("#student-cliff");
  await reach(page, "student-cliff");
  assert((await roles()).filter((role) => role === "task").length > 1);
});

test("after one visit the pad works without a network", async (t) => {
  const page = await visit(t, "");
  await shows(page, "#offline", /pad now works/);
  page.host.meddle = unplugged;
  await reload(page);
  await draw(page, seven);
  await read(page, "7");
});
