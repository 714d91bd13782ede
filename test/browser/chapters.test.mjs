// Every chapter on its defaults: it finishes, reads well, fits a phone and passes axe-core.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { chapters, draw, press, settle, seven, sleep, until, visitor } from "./harness.mjs";

const visit = visitor({ before, after });

for (const chapter of chapters) {
  test(chapter, async (t) => {
    const page = await visit(t, { train: "train?batches=2", noise: "noise?images=200" }[chapter] ?? chapter);
    await settle(page);
    if (chapter === "train") await press(page, "#train-curve", "Download");
    await page.$$eval(`section[data-chapter=${chapter}] .fold`, (folds) => folds.forEach((fold) => (fold.open = true)));
    await settle(page);
    if (await page.$(`section[data-chapter=${chapter}] #pad`)) await draw(page, seven);
    await settle(page);
    await page.$$eval("details", (all) => all.forEach((details) => (details.open = true)));
    await settle(page);

    const figures = await page.$$eval("figure:not(:empty)", (all) => all.map((f) => [f.id, f.dataset.state, f.querySelector(".sentence").textContent, f.querySelector("table") !== null]));
    assert.equal(figures[0][1], "done");
    for (const [id, state, sentence, hasTable] of figures) {
      assert.notEqual(state, "failed", id);
      assert(state !== "done" || sentence || hasTable || id === "yours-teach", `${id} has neither a sentence nor a table`);
    }
    assert.equal(await page.evaluate(() => document.body.innerText.match(/⟦.*?⟧|\bNaN\b|\{\w+\}|internal error.*/)?.[0]), undefined);

    await page.evaluate(axe.source);
    // A laptop at 200% zoom is 720 pixels wide, and the smallest phones 320.
    for (const [width, scheme] of [[1440, "light"], [720], [390, "dark"], [320]]) {
      await page.setViewport({ width, height: 800 });
      await until(page, (width) => innerWidth === width, width);
      await sleep(300);
      assert(await page.evaluate(() => document.documentElement.scrollWidth <= document.documentElement.clientWidth), `it scrolls sideways at ${width}`);
      if (!scheme) continue;
      await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }, { name: "prefers-reduced-motion", value: "reduce" }]);
      const { violations } = await page.evaluate(() => axe.run({ iframes: false, resultTypes: ["violations"] }));
      assert.deepEqual(violations.map((v) => `${v.id}: ${v.nodes[0].html.slice(0, 200)}`), [], `at ${width}`);
    }
  });
}
