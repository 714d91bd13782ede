// A table's categories, dates and classes, and predictions from it.
import assert from "node:assert/strict";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { press, root, settle, shows, visitor } from "./harness.mjs";

const visit = visitor({ before, after });

async function give(page, files) {
  const folder = mkdtempSync(join(tmpdir(), "polylab-"));
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
  await settle(page);
  await (await page.$("#yours-files input[type=file]")).uploadFile(...Object.keys(files).map((name) => join(folder, name)));
}

async function choose(page, selector, label) {
  const value = await page.$eval(selector, (select, label) => [...select.options].find((o) => o.text.startsWith(label)).value, label);
  await page.select(selector, value);
}

test("categories are inputs, and typed values are predicted without entering the link", async (t) => {
  const page = await visit(t, "yours?degree=1");
  await give(page, {
    "flats.csv": "area,garden,rent\n30,no,250\n42,yes,510\n55,no,375\n61,yes,605\n70,no,450\n48,no,340\n83,yes,715\n50,yes,\n",
    "new.csv": "garden,area\nno,200\n",
  });
  await shows(page, ".yours-formula", /^rent = 100 \+ 5·area \+ 200·\[garden=yes\]$/);
  await shows(page, ".yours-predict", /550/);
  await page.$eval(".yours-predict input", (input) => input.select());
  await page.keyboard.type("123.4\n");
  await shows(page, ".yours-predict output", /rent: 717\. .*only from 30 to 83/);
  await choose(page, ".yours-predict select", "yes");
  await shows(page, ".yours-predict output", /rent: 917\./);
  assert.doesNotMatch(await page.evaluate(() => location.href), /123/);
  await choose(page, "select[data-param=predict]", "new.csv");
  await shows(page, ".yours-predict", /1100outside the range of area/);
});

test("the visitor settles the header and a doubtful date", async (t) => {
  const page = await visit(t, "yours?degree=1");
  await give(page, { "growth.csv": "day,height\nwhen,size\n01/03/2024,10\n02/03/2024,12\n05/03/2024,18\n" });
  await shows(page, "#yours-fit", /day or the month first/);
  await choose(page, "select[data-param=types]", "Day/month");
  await shows(page, ".yours-reading", /2024-03-05/);
  await choose(page, "select[data-param=header]", "1:");
  await shows(page, "#yours-fit", /"day"|“day”|day counts/);
  await choose(page, "select[data-param=header]", "2:");
  await shows(page, ".yours-formula", /^size = 10 \+ 2·when$/);
});

test("classes are classified, drawn and set against a network", async (t) => {
  const page = await visit(t, "yours?degree=1");
  let text = "u,v,side\n";
  for (let i = 0; i < 150; i++) {
    const [u, v] = [Math.sin(i * 2.1), Math.cos(i * 3.7)];
    text += `${u.toFixed(2)},${v.toFixed(2)},${u * u + v * v < 0.9 ? "in" : "out"}\n`;
  }
  await give(page, { "rings.csv": text });
  await shows(page, ".yours-formula", /^v =/);
  await choose(page, "select[data-param=target]", "side");
  await shows(page, "#yours-fit", /gives the right side/);
  await shows(page, ".yours-key", /side: in out/);
  await shows(page, ".yours-rival", /the network predicts better/);
});

test("a workbook's sheets are switched, and a table of words alone is classified", async (t) => {
  const page = await visit(t, "yours?degree=1", { width: 390 });
  await settle(page);
  await (await page.$("#yours-files input[type=file]")).uploadFile(join(root, "testdata/containers/two-tables.xlsx"));
  await shows(page, ".yours-formula", /^height =/);
  await press(page, "#yours-fit", "two-tables.xlsx/Iris");
  await shows(page, "#yours-fit", /gives the right species/);
  await press(page, "#yours-fit", "two-tables.xlsx/Plants");
  await shows(page, ".yours-formula", /^height = 10·\[bed=B\] \+ 2·days$/);
  await give(page, { "caps.csv": `cap,odor,class\n${"flat,foul,bad\nbell,none,good\nflat,none,good\nbell,foul,bad\n".repeat(5)}` });
  await shows(page, "#yours-fit", /gives the right class 100/);
});
