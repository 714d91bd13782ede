import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { draw, go, press, read, settle, seven, shows, text, until, visitor } from "./harness.mjs";

const visit = visitor({ before, after });

test("a finger draws where it touches, at any pixel ratio, without scrolling", async (t) => {
  const page = await visit(t, "", { width: 390, height: 700, deviceScaleFactor: 2.6, hasTouch: true, isMobile: true });
  await settle(page);
  await draw(page, [[...seven[0]].reverse()], { touch: true });
  await read(page, "7");
  const inkAt = (x, y) => page.$eval("#pad", (pad, x, y) => pad.getContext("2d").getImageData(x * pad.width, y * pad.height, 1, 1).data[3], x, y);
  assert.deepEqual([await inkAt(0.25, 0.22), await inkAt(0.42, 0.82), await inkAt(0.25, 0.3), await page.evaluate(() => scrollY)], [255, 255, 0, 0]);
});

test("a dot, a line and a scribble give finite scores, and the scribble a doubt", async (t) => {
  const page = await visit(t, "");
  await settle(page);
  const scribble = Array.from({ length: 40 }, (_, i) => [(i * 0.618) % 1, (i * 0.414) % 1]).slice(1);
  for (const stroke of [[[0.5, 0.5]], [[0.1, 0.5], [0.9, 0.5]], scribble]) {
    await press(page, "#draw-answers", "Clear");
    await read(page, "");
    await draw(page, [stroke]);
    await settle(page);
    assert.equal(await page.$$eval(".answer svg text", (labels) => labels.filter((l) => /^−?\d+\.\d\d$/.test(l.textContent)).length), 30);
  }
  assert.match(await text(page, "#draw-answers .sentence"), /^Unsure/);
});

test("a correction refits the polynomial at once", async (t) => {
  const page = await visit(t, "");
  await draw(page, seven);
  await read(page, "7");
  await press(page, "#draw-answers", "Wrong answer");
  await press(page, "#draw-answers", "1");
  await shows(page, "output[data-model=yours]", /^1$/);
});

test("the Spanish page keeps the drawing and the link, and says that it is machine-translated", async (t) => {
  const page = await visit(t, "draw?why=7");
  await draw(page, seven);
  await read(page, "7");
  await page.click("a[hreflang=es]");
  await until(page, () => document.documentElement.lang === "es" && location.hash === "#draw?why=7");
  await read(page, "7");
  assert.match(await text(page, "body"), /traducción automática/i);
  await go(page, "noise?sigma=9");
  await shows(page, "#notices", /sigma no puede/);
});

const phone = { width: 390, height: 844, hasTouch: true, isMobile: true };

test("a tap on Clear straight after a quick stroke is not lost", async (t) => {
  const page = await visit(t, "", phone);
  await settle(page);
  const input = await page.createCDPSession();
  const pad = await (await page.$("#pad")).boundingBox();
  const clear = await (await page.$("#draw-answers ::-p-text(Clear)")).boundingBox();
  await page.evaluate(() => addEventListener("click", ({ target }) => (window.clicked = target.textContent)));
  // The events carry their own times, so that the stroke is a fling however busy the machine is.
  let timestamp = Date.now() / 1000;
  const touch = (type, ...touchPoints) => input.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: (timestamp += 0.008) });
  const along = (part) => ({ x: pad.x + pad.width / 2, y: pad.y + pad.height * part });
  await touch("touchStart", along(0.1));
  for (let step = 2; step <= 9; step++) await touch("touchMove", along(step / 10));
  await touch("touchEnd");
  await touch("touchStart", { x: clear.x + clear.width / 2, y: clear.y + clear.height / 2 });
  await touch("touchEnd");
  await settle(page);
  assert.equal(await page.evaluate(() => window.clicked), "Clear");
  await read(page, "");
});

test("the pad claims its touches from Scribble, and the rest of the page still scrolls", async (t) => {
  const page = await visit(t, "", phone);
  const isClaimed = (element) => !element.dispatchEvent(new TouchEvent("touchmove", { bubbles: true, cancelable: true }));
  assert.deepEqual([await page.$eval("#pad", isClaimed), await page.$eval("h2", isClaimed)], [true, false]);
});
