// The way through the lesson, as a newcomer on a phone takes it.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { draw, go, reach, read, settle, seven, shows, sleep, until, visitor } from "./harness.mjs";

const visit = visitor({ before, after });
const phone = { width: 390, height: 844, hasTouch: true, isMobile: true };
const ink = (page) => page.$eval(".demo path", (path) => path.getAttribute("d"));
const bottom = (page, selector) => page.$eval(selector, (element) => element.getBoundingClientRect().bottom + scrollY);

test("digits draw themselves and are read, until a stroke takes over", async (t) => {
  const page = await visit(t, "", phone);
  await read(page, "2");
  assert((await bottom(page, ".answers")) < phone.height);
  await draw(page, seven, { touch: true });
  await read(page, "7");
  assert.equal(await page.$(".demo"), null);
});

test("under reduced motion one digit stands still, and is read", async (t) => {
  const page = await visit(t, "", { prepare: (page) => page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "reduce" }]) });
  await read(page, "3");
  const before = await ink(page);
  await sleep(2500);
  assert.equal(await ink(page), before);
  assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
});

test("the puzzle comes within three screens, and the maps within eight", async (t) => {
  const page = await visit(t, "", phone);
  let screens = 0;
  const reached = async (selector) => screens + (await bottom(page, selector)) / phone.height;
  await settle(page);
  assert((await reached("#draw-puzzle .sentence")) <= 3);
  for (const [chapter, next] of [["draw", "network-expansion"], ["network", "student-maps"]]) {
    screens = await reached(`section[data-chapter=${chapter}] .onward`);
    await page.click(`section[data-chapter=${chapter}] .onward`);
    await reach(page, next);
    await until(page, () => scrollY === 0);
  }
  screens = await reached("#student-maps svg.chart");
  assert(screens <= 8, `the maps end ${screens} screens in`);
});

test("a fold opens by key, stays as it was left, and opens for its link", async (t) => {
  const page = await visit(t, "student?trials=1&widths=8");
  const isOpen = () => page.$eval("#panel-student-adversary", (fold) => fold.open);
  await settle(page);
  assert.equal(await isOpen(), false);
  await page.focus("#panel-student-adversary > summary");
  await page.keyboard.press("Enter");
  await shows(page, "#student-adversary .sentence", /adversary/);
  await page.keyboard.press("Enter");
  await page.waitForSelector("#student-adversary[data-state=idle]");
  await go(page, "student?trials=1&widths=8&figure=adversary");
  await reach(page, "student-adversary");
  assert.equal(await isOpen(), true);
});
