// The sandbox, by mouse, finger and keyboard.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { caughtUp, polylab, press, reach, reload, rows, saved, settle, shows, text, until, visitor } from "./harness.mjs";

const visit = visitor({ before, after }, ["--disable-gpu"]);
const sandbox = "network?view=embed&figure=sandbox";
const linked = (page, pattern) => until(page, (source) => new RegExp(source).test(location.hash), pattern.source);

/** Returns the box of an element, once it is in the middle of the window. */
async function boxOf(page, selector) {
  await page.$eval(selector, (element) => element.scrollIntoView({ block: "center" }));
  return (await page.$(selector)).boundingBox();
}

async function drag(page, [x, y], [toX, toY]) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(toX, toY, { steps: 5 });
  await page.mouse.up();
}

test("a run that is steered by hand is the command line's, and survives a reload", async (t) => {
  const page = await visit(t, `${sandbox}&layers=8,8&steps=200`);
  await reach(page, "network-sandbox");
  await page.click("[aria-label=Play]");
  await until(page, () => document.querySelector(".steps").textContent > 300);
  await page.focus("input[type=range][data-param=rate]");
  await page.keyboard.press("ArrowRight");
  await linked(page, /history=\d+:rate:0.02/);

  // The last edges meet at the output, and the surface ends there.
  const [box, first] = [await boxOf(page, "[data-drag=pull]"), await (await page.$("[aria-label='Neuron 1 of layer 2']")).boundingBox()];
  const start = [first.x + first.width + 3, first.y + first.height / 2];
  await drag(page, start, [start[0] + box.width / 10, start[1]]);
  await linked(page, /history=\d+:rate:0.02,\d+:96:/);
  await reach(page, "network-sandbox");
  await page.click("[aria-label='One step']");
  await settle(page);

  const ours = rows(await saved(page, "#network-sandbox", "CSV")).at(-1);
  const theirs = rows(polylab("run", await page.evaluate(() => location.href))).at(-1);
  assert.deepEqual([ours.step, ours.test_accuracy], [theirs.step, theirs.test_accuracy]);
  assert(Math.abs(ours.test_loss / theirs.test_loss - 1) < 1e-6, `${ours.test_loss} and ${theirs.test_loss}`);
  const sentence = await text(page, "#network-sandbox .sentence");
  await reload(page);
  await until(page, (sentence) => document.querySelector("#network-sandbox .sentence")?.textContent === sentence, sentence);
});

test("the keyboard reshapes the network and sets a weight", async (t) => {
  const page = await visit(t, `${sandbox}&layers=2&steps=20`);
  await reach(page, "network-sandbox");
  const enter = async (name) => {
    await (await page.waitForSelector(`[aria-label='${name}']`)).evaluate((element) => element.focus());
    await page.keyboard.press("Enter");
  };
  await enter("More neurons in layer 1");
  await linked(page, /layers=3&/);
  await settle(page);
  await enter("Add a layer");
  await enter("Input x₁x₂");
  await linked(page, /features=x1,x2,x1x2&layers=3,3/);
  await settle(page);
  await enter("Neuron 2 of layer 1");
  await (await page.waitForSelector(".inspector select")).select("3");
  await caughtUp(page);
  await page.focus(".inspector input");
  await page.keyboard.press("End");
  await linked(page, /history=20:5:8&/);
});

test("a finger paints three classes without scrolling, and drags a weight of the opening figure", async (t) => {
  const page = await visit(t, "network?data=painted&steps=150", { width: 390, height: 800, hasTouch: true, isMobile: true });
  await settle(page);
  const swipe = async (x, y, by) => {
    await page.touchscreen.touchStart(x, y);
    for (let i = 1; i <= 5; i++) await page.touchscreen.touchMove(x + (by[0] * i) / 5, y + (by[1] * i) / 5);
    await page.touchscreen.touchEnd();
  };
  for (const brush of [1, 2, 3]) {
    await page.$eval(`[aria-label='Paint class ${brush}']`, (button) => button.click());
    const box = await boxOf(page, "[data-drag=paint]");
    const top = await page.evaluate(() => scrollY);
    await swipe(box.x + (brush * box.width) / 4, box.y + 0.2 * box.height, [0, 0.6 * box.height]);
    assert.equal(await page.evaluate(() => scrollY), top);
    await settle(page);
  }
  await shows(page, "#network-sandbox .sentence", /get 100.0.?% of your points/);
  let handle = await boxOf(page, "[data-edge='0']");
  await swipe(handle.x + 20, handle.y + 10, [7, -140]);
  assert.doesNotMatch(page.url(), /weights=/, "scrolling changed a weight");
  await new Promise((done) => setTimeout(done, 1000)); // the page coasts
  handle = await boxOf(page, "[data-edge='0']");
  await swipe(handle.x + 20, handle.y + 10, [80, 0]);
  await shows(page, "#network-expansion .sentence", /y = 3\.75/);
});

test("two columns of a table are learnt, and others can be chosen", async (t) => {
  const page = await visit(t, `${sandbox}&data=table&steps=200`);
  await settle(page);
  const path = join(page.downloads, "trees.csv");
  writeFileSync(path, ["age,girth,<i>height,kind", ...Array.from({ length: 80 }, (_, i) => `${i},${(i * 7) % 23},${(i * i) % 31},${i < 40 ? "young" : "old"}`)].join("\n"));
  await (await page.$(".console input[type=file]")).uploadFile(path);
  await shows(page, ".console", /young.*old/);
  await shows(page, "#network-sandbox .sentence", /At step 200.*(100\.0|9\d\.\d).?% of the test/);
  await (await page.$$(".console select"))[2].select("#3");
  await shows(page, "#network-sandbox .sentence", /leave an error/);
  await press(page, ".patterns", "Circle");
  await shows(page, "#network-sandbox .sentence", /of the test points right/);
});
