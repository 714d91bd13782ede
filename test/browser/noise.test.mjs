import assert from "node:assert/strict";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { draw, go, isFirefox, press, reach, seven, shows, sleep, until, visitor } from "./harness.mjs";

const visit = visitor({ before, after });
const visitWithoutWebGL = visitor({ before, after }, ["--disable-gpu", "--disable-software-rasterizer", "--disable-webgl2"]);
const wallAlone = "noise?view=embed&figure=wall&images=100&models=poly2,cnn";
// Headless Firefox has no WebGL2 without a graphics card.
const needsWebGL = { skip: isFirefox };

const painter = (page) => page.workers().find((worker) => worker.url().includes("painter"));

/** Counts, in the wall's worker, the times that WebGL draws. It goes before the worker's script, since ebiten binds the method as it starts. */
function countDraws(_page, host) {
  const count = () => {
    const { drawElements } = WebGL2RenderingContext.prototype;
    self.draws = 0;
    WebGL2RenderingContext.prototype.drawElements = function (...args) {
      self.draws++;
      drawElements.apply(this, args);
    };
  };
  host.meddle = (name, bytes, response) =>
    name.startsWith("painter") && Boolean(response.writeHead(200, { "Content-Type": "text/javascript" }).end(`(${count})();\n${bytes}`));
}

const draws = (page) => painter(page).evaluate(() => self.draws);

/** Returns the share of the wall, as it is on the screen, that has each of some colours of the style sheet. */
async function shares(page, ...colours) {
  const png = await (await page.$("#wall")).screenshot({ encoding: "base64", captureBeyondViewport: false });
  return page.evaluate(async (png, colours) => {
    const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (c) => c.charCodeAt(0))]));
    const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    context.drawImage(picture, 0, 0);
    const pixels = new Uint32Array(context.getImageData(0, 0, picture.width, picture.height).data.buffer);
    return colours.map((name) => {
      context.fillStyle = getComputedStyle(document.body).getPropertyValue(`--${name}`);
      context.fillRect(0, 0, 1, 1);
      const [colour] = new Uint32Array(context.getImageData(0, 0, 1, 1).data.buffer);
      return pixels.filter((pixel) => pixel === colour).length / pixels.length;
    });
  }, png, colours);
}

/** Waits until the shares of the polynomial's colour and the CNN's pass a test. */
async function painted(page, passes) {
  await page.waitForSelector("#wall");
  let found;
  for (let tries = 0; tries < 200; tries++, await sleep(300)) {
    if (passes(...(found = await shares(page, "blue", "orange")))) return;
  }
  assert.fail(`the wall's colours stayed at ${found}`);
}

const drawn = (page) => painted(page, (polynomial, cnn) => polynomial > 0.01 && cnn > 0.01);

/** Returns the point at some fractions of the wall's width and height. */
async function onWall(page, x, y) {
  const box = await (await page.$("#wall")).boundingBox();
  return [box.x + x * box.width, box.y + y * box.height];
}

test("the wall draws, follows the noise, dark mode and its size, and rests", needsWebGL, async (t) => {
  const page = await visit(t, `${wallAlone}&sigma=0`, { prepare: countDraws });
  await drawn(page);
  await go(page, `${wallAlone}&sigma=0.5&data=fashion`);
  await painted(page, (polynomial, cnn) => polynomial > 1.3 * cnn);
  await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
  await painted(page, (polynomial) => polynomial > 0.01);
  await page.setViewport({ width: 600, height: 900 });
  await until(page, () => document.getElementById("wall").contentDocument.querySelector("canvas").width === document.getElementById("wall").clientWidth);
  await painted(page, (polynomial) => polynomial > 0.01);

  await sleep(500);
  const earlier = await draws(page);
  await page.mouse.move(...(await onWall(page, 0.5, 0.5)), { steps: 5 });
  await sleep(1000);
  assert(earlier > 0);
  assert.equal(await draws(page), earlier);
});

test("a click enlarges a tile, and the page keeps the keys and the wheel", needsWebGL, async (t) => {
  const page = await visit(t, wallAlone, { height: 700 });
  await drawn(page);
  await page.mouse.click(...(await onWall(page, 2.5 / 12, 1.5 / 5)));
  await shows(page, "#noise-wall svg", /Tile 15:/);
  assert.match(page.url(), /tile=15/);
  assert.notEqual(await page.evaluate(() => document.activeElement.id), "wall");

  const top = await page.evaluate(() => scrollY);
  await page.mouse.wheel({ deltaY: 100 });
  await until(page, (top) => scrollY > top, top);

  for (let presses = 0; presses < 20; presses++) {
    await page.keyboard.press("Tab");
    assert.notEqual(await page.evaluate(() => document.activeElement.id), "wall");
  }
});

test("on a phone the wall is sharp, a tap enlarges a tile, and a swipe scrolls", needsWebGL, async (t) => {
  const page = await visit(t, wallAlone, { width: 390, height: 800, deviceScaleFactor: 2, hasTouch: true, isMobile: true });
  await drawn(page);
  const ratio = await page.$eval("#wall", (wall) => wall.contentDocument.querySelector("canvas").width / wall.clientWidth);
  assert(Math.abs(ratio - 2) < 0.01, `the canvas has ${ratio} pixels to the page's one`);
  const [x, y] = await onWall(page, 0.45, 0.42);
  await page.touchscreen.tap(x, y);
  await shows(page, "#noise-wall svg", /Tile 25:/);

  const top = await page.evaluate(() => scrollY);
  await page.touchscreen.touchStart(x, y);
  for (let step = 1; step <= 5; step++) await page.touchscreen.touchMove(x, y - 25 * step);
  await page.touchscreen.touchEnd();
  await until(page, (top) => scrollY > top, top);
});

test("without WebGL2 the page says so, and tiles can still be chosen", async (t) => {
  const page = await visitWithoutWebGL(t, `${wallAlone}&tile=7`);
  await shows(page, "#noise-wall .warning", /WebGL/);
  await reach(page, "noise-wall");
  await shows(page, "#noise-wall svg", /Tile 7:/);
  await press(page, "#noise-wall", "More");
  await page.focus("#noise-wall input[type=range][data-param=tile]");
  await page.keyboard.press("ArrowRight");
  await shows(page, "#noise-wall svg", /Tile 8:/);
});

test("a lost graphics context is reported", needsWebGL, async (t) => {
  const page = await visit(t, wallAlone);
  await drawn(page);
  await painter(page).evaluate(() => document.createElement("canvas").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await shows(page, "#noise-wall .warning", /WebGL/);
});

test("the visitor's drawing goes under the noise", async (t) => {
  const page = await visit(t, "noise?view=embed&figure=drawing&kind=rotate&mine=yes");
  await shows(page, "#noise-drawing .sentence", /no drawing yet/);
  await draw(page, seven);
  await shows(page, "#noise-drawing .sentence", /CNN reads “7”/);
  await shows(page, "#noise-drawing .warning", /no model of yours yet/);
});

test("the visitor's images need a model that knows them, which then joins the curves", async (t) => {
  const file = join(mkdtempSync(join(tmpdir(), "polylab-")), "bars.csv");
  const bar = (i) => Array.from({ length: 784 }, (_, p) => (Math.abs((i % 2 ? p % 28 : p / 28) - 10 - (i % 7)) < 2 || p === i ? 255 : 0));
  writeFileSync(file, Array.from({ length: 60 }, (_, i) => [i % 2 ? "upright" : "flat", ...bar(i)].join()).join("\n"));

  const page = await visit(t, "noise?data=yours&images=100&models=poly2");
  await shows(page, "#noise-curves .alarm", /no files of yours/);
  await (await page.$("#noise-own input[type=file]")).uploadFile(file);
  await shows(page, "#noise-curves .alarm", /train one on them/);
  await go(page, "yours");
  await press(page, "#yours-training", "Run");
  await reach(page, "yours-training");
  await go(page, "noise?data=yours&images=100&models=poly2&view=embed&figure=curves");
  await shows(page, "#noise-curves .sentence", /On 12 clean images: Your model \(\d+/);
});

test("the wall zooms by Ctrl and the wheel, and a patch is dragged over the enlarged tile", needsWebGL, async (t) => {
  const page = await visit(t, wallAlone);
  await reach(page, "noise-wall");
  await shows(page, "#noise-wall .wall-key", /of 60/);
  await until(page, () => document.querySelector("#noise-wall .sign").hidden);
  await page.mouse.move(...(await onWall(page, 0.5, 0.5)));
  await page.keyboard.down("Control");
  await page.mouse.wheel({ deltaY: 100 });
  await page.keyboard.up("Control");
  await shows(page, "#noise-wall .wall-key", /of 100/);
  const picture = await page.$("#noise-wall [data-handle]");
  await picture.scrollIntoView();
  const box = await picture.boundingBox();
  await page.mouse.move(box.x + 20, box.y + 20);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width / 4, box.y + box.height / 4, { steps: 3 });
  await page.mouse.up();
  await until(page, () => /cover=8&left=3&top=3/.test(location.hash));
  await shows(page, "#noise-wall svg", /CNN: [✓✗]/);
  await page.$eval("#noise-wall [data-handle]", (handle) => handle.focus());
  await page.keyboard.press("ArrowDown");
  await until(page, () => /top=4/.test(location.hash));
  await press(page, "#noise-wall", "Remove the patch");
  await until(page, () => !/cover=/.test(location.hash));
});
