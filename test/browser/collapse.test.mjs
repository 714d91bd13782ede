// Quadratic networks become T-OLS, and the CNN becomes a polynomial.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { draw, polylab, press, reach, rows, saved, seven, shows, text, until, visitor } from "./harness.mjs";

const visit = visitor({ before, after });

const set = (page, selector, value) =>
  page.$eval(selector, (input, value) => {
    input.value = value;
    for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
  }, value);

test("the networks are seen to train, can be replayed, and give the command line's gaps", async (t) => {
  const page = await visit(t, "collapse");
  await shows(page, "#collapse-pictures svg", /width 256, at step \d\d?(?!\d)/);
  await reach(page, "collapse-pictures");
  assert.match(await text(page, "#collapse-pictures .sentence"), /width 256.*660 coefficients of T-OLS.*Width 16 is too narrow/);
  await set(page, "#collapse-pictures input[type=range][data-param=replay]", 0);
  await shows(page, "#collapse-pictures svg", /width 256, at step 0/);

  await press(page, "#collapse-pictures", "The numbers");
  const here = rows(await saved(page, "#collapse-pictures", "Save widths"));
  const there = rows(polylab("run", "collapse?pause=0"));
  assert.equal(here.length, 3);
  here.forEach((row, i) => assert(Math.abs(row.gap - there[i].gap) <= 1e-10 + 1e-3 * row.gap, `${row.gap} and ${there[i].gap}`));
});

test("divergence has a sentence and a way back", async (t) => {
  const page = await visit(t, "collapse?view=embed&figure=gap&rate=100&dim=3&pause=0");
  await shows(page, "#collapse-gap .sentence", /diverged/);
  await press(page, "#collapse-gap", "Go back");
  await shows(page, "#collapse-gap .sentence", /below one millionth/);
});

test("the twin reads a test image, then a drawing, and has no answer when it overflows", async (t) => {
  const page = await visit(t, "collapse?view=embed&figure=twin");
  await shows(page, "#collapse-twin svg", /Test image(?!s)/);
  await draw(page, seven);
  await shows(page, "#collapse-twin svg", /Yours/);
  await shows(page, "#collapse-twin .sentence", /reads “7”, and so does its twin.*20⁷ = 1.280.000.000/);
  await set(page, "#collapse-twin input[type=range][data-param=degree]", 3);
  await shows(page, "#collapse-twin .sentence", /2⁷ = 128/);
  await press(page, "#collapse-twin", "Too tight");
  await shows(page, "#collapse-twin .sentence", /overflowed/);
  assert.doesNotMatch(await text(page, "#collapse-twin"), /NaN|Infinity/);
  await press(page, "#collapse-twin", "Clear");
  await until(page, () => !document.querySelector("#collapse-twin .result").textContent.includes("Yours"));
});
