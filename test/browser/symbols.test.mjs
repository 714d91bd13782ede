// Several symbols, in a picture and on the pad.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { draw, press, read, root, settle, shows, until, visitor } from "./harness.mjs";

const visit = visitor({ before, after });

async function give(page, name) {
  await settle(page);
  await (await page.$("#yours-files input[type=file]")).uploadFile(join(root, "testdata/ordinary", name));
}

test("each symbol of a picture is boxed and read, in order", async (t) => {
  const page = await visit(t, "yours", { width: 390 });
  await give(page, "several-digits.jpg");
  await shows(page, ".yours-files", /4 0 7/);
  await until(page, () => document.querySelectorAll("#yours-files [data-box]").length === 3);
  assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

test("the rows of a sheet are classes to train on", async (t) => {
  const page = await visit(t, "yours?kind=poly2");
  await give(page, "full-sheet.png");
  await shows(page, "#yours-files", /read 280 images/);
  await press(page, "#yours-training", "Run");
  await shows(page, "#yours-training", /#20/);
});

test("the pad reads a number", async (t) => {
  const page = await visit(t, "");
  await settle(page);
  await draw(page, [[[0.1, 0.3], [0.35, 0.3], [0.2, 0.7]], [[0.5, 0.3], [0.5, 0.7]], [[0.65, 0.3], [0.9, 0.3], [0.75, 0.7]]]);
  await read(page, "717");
  await shows(page, "#draw-answers", /last digit/);
  await press(page, "#draw-answers", "Undo");
  await read(page, "71");
});
