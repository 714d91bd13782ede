// Folders, zips, arrays and workbooks.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { reach, root, settle, shows, text, visitor } from "./harness.mjs";

const visit = visitor({ before, after }, ["--disable-gpu"]);
const sample = (name) => join(root, "testdata/containers", name);

async function pick(page, ...paths) {
  await (await page.$("#yours-files input[type=file]")).uploadFile(...paths);
}

function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "polylab-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

test("a zip, an array and a workbook are opened, and a bad one loses no other", async (t) => {
  const page = await visit(t, "yours");
  await settle(page);
  await pick(page, sample("class-folders.zip"));
  await shows(page, "#yours-files .drop", /Open \(30,.*class-folders.zip\/class-folders\/0/);
  await shows(page, "#yours-files .sentence", /30 of 30 labelled/);

  const cut = join(scratch(t), "cut.zip");
  writeFileSync(cut, readFileSync(sample("class-folders.zip")).subarray(0, 500));
  await pick(page, sample("arrays.npz"), cut);
  await shows(page, "body", /cut.zip: the zip archive is damaged/);
  await shows(page, "#yours-files .sentence", /6 of 6 labelled/);

  await pick(page, sample("workbook-second-sheet.xlsx"));
  await shows(page, "#yours-files .drop", /workbook-second-sheet.xlsx\//);
  await reach(page, "yours-fit");
  await shows(page, "#yours-fit", /height/);
  assert.doesNotMatch(await text(page, "body"), /cut.zip/);
});

test("a folder, picked or dropped, labels its pictures", async (t) => {
  const folder = scratch(t);
  for (const [set, name] of [["picked", "5"], ["picked", "6"], ["picked", ".git"], ["dropped", "5"], ["dropped", "6"], ["dropped", "__MACOSX"]]) {
    mkdirSync(join(folder, set, name), { recursive: true });
    writeFileSync(join(folder, set, name, "a.jpg"), readFileSync(join(root, "testdata/inputs/5-photo-ruled-paper.jpg")));
  }
  const page = await visit(t, "yours");
  await settle(page);
  await (await page.$("#yours-files input[webkitdirectory]")).uploadFile(join(folder, "picked"));
  await shows(page, "#yours-files .drop", /Open \(2,.*picked\/5\/a.jpg, picked\/6\/a.jpg/);
  await shows(page, "#yours-files .sentence", /1 of 2 labelled/);

  const session = await page.createCDPSession();
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data: { items: [], files: [join(folder, "dropped")], dragOperationsMask: 1 } });
  }
  await shows(page, "#yours-files .drop", /Open \(2,.*dropped\/5\/a.jpg, dropped\/6\/a.jpg/);
});
