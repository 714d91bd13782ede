// Pictures labelled in the page, from files and the camera.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import axe from "axe-core";
import { go, isChromium, press, reach, reload, root, saved, settle, shows, until, visitor } from "./harness.mjs";

const visit = visitor({ before, after }, ["--disable-gpu", "--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]);
const card = (name) => `#yours-training [aria-label="Class ${name}"]`;
const counts = (page, want) =>
  until(page, (want) => [...document.querySelectorAll("#yours-training .album-class:not([hidden]) .album-pictures")].map((list) => list.children.length).join() === want, want);

/** Writes pictures that are not ink: a slope of grey, lighter towards the right or towards the bottom. */
async function slopes(t, page, direction, seeds) {
  const folder = mkdtempSync(join(tmpdir(), "polylab-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const pictures = await page.evaluate((across, seeds) => seeds.map((seed) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 96, height: 96 });
    const pen = canvas.getContext("2d");
    for (let cell = 0; cell < 16; cell++) {
      const [x, y] = [cell % 4, cell >> 2];
      pen.fillStyle = `hsl(${40 * seed} 30% ${10 + 20 * (across ? x : y) + ((cell * cell + 3 * seed * cell + seed) % 17)}%)`;
      pen.fillRect(24 * x, 24 * y, 24, 24);
    }
    return canvas.toDataURL().split(",")[1];
  }), direction === "across", seeds);
  return pictures.map((picture, i) => {
    const path = join(folder, `${seeds[i]}.png`);
    writeFileSync(path, picture, "base64");
    return path;
  });
}

const pick = async (page, within, ...paths) => (await page.$(`${within} input[type=file]`)).uploadFile(...paths);

async function rename(page, from, to) {
  await page.$eval(`${card(from)} input.text`, (field) => (field.focus(), field.select()));
  await page.keyboard.type(`${to}\n`);
  await page.waitForSelector(card(to));
}

test("pictures are labelled, learnt, tried, saved and opened again", async (t) => {
  const page = await visit(t, "yours?kind=poly2&figure=training");
  await settle(page);
  await rename(page, "A", "across");
  await rename(page, "B", "down");
  const [stray, ...down] = await slopes(t, page, "down", [0, 1, 2, 3, 4, 5]);
  await pick(page, card("across"), ...(await slopes(t, page, "across", [0, 1, 2, 3, 4])), stray);
  await counts(page, "6,0");
  await press(page, "#yours-training", "Train on these");
  await shows(page, "#notices", /at least two classes/);

  const session = await page.createCDPSession();
  await page.$eval(card("down"), (element) => element.scrollIntoView({ block: "center" }));
  const { x, y } = await (await page.$(card("down"))).boundingBox();
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: x + 6, y: y + 6, data: { items: [], files: down, dragOperationsMask: 1 } });
  }
  await counts(page, "6,5");
  await rename(page, "down", "test");
  await shows(page, "#notices", /“test” cannot name a class/);
  await rename(page, "test", "down");
  await page.focus(`${card("across")} .album-pictures button`);
  await page.keyboard.press("Space");
  await press(page, card("down"), "Move here");
  await counts(page, "5,6");
  await page.click(`${card("down")} .album-pictures button`);
  await press(page, "#yours-training", "Remove selected");
  await counts(page, "5,5");
  await press(page, "#yours-training .album", "Put back");
  await counts(page, "5,6");

  await press(page, "#yours-training", "Train on these");
  await shows(page, "#yours-training .sentence", /from 9 images.* 100.0% of the 2 held out/);
  for (const direction of ["down", "across"]) {
    await pick(page, "#yours-trial", ...(await slopes(t, page, direction, [9])));
    await shows(page, "#yours-trial .sentence", new RegExp(`reads this as ${direction}`));
  }
  await reach(page, "yours-training");

  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => axe.run("#yours-training, #yours-trial", { resultTypes: ["violations"] }));
  assert.deepEqual(violations.map((v) => `${v.id}: ${v.nodes[0].html}`), []);

  assert(await page.evaluate(() => Boolean(onbeforeunload)), "unsaved pictures could be lost without a question");
  const zip = join(page.downloads, "again.zip");
  writeFileSync(zip, await saved(page, "#yours-training", "Save as a zip"));
  await shows(page, "#yours-training .album", /are saved/);
  await reload(page);
  await settle(page);
  await pick(page, "#yours-files", zip);
  await press(page, "#yours-training", "Label the open pictures (11)");
  await counts(page, "5,6");
  await page.waitForSelector(card("down"));
  await page.$eval(card("down"), (element) => element.scrollIntoView());
  await until(page, () => [...document.querySelectorAll(".album img")].every((picture) => picture.naturalWidth === 96));
});

test("pictures that were opened without labels are given some", async (t) => {
  const page = await visit(t, "yours", { width: 390 });
  await settle(page);
  await pick(page, "#yours-files", join(root, "testdata/inputs/5-photo-ruled-paper.jpg"));
  await press(page, "#yours-training", "Label the open pictures (1)");
  await counts(page, "1,0,0");
  await page.click("#yours-training .album-pictures button");
  await press(page, card("B"), "Move here");
  await counts(page, "0,1");
  assert.doesNotMatch(await page.$eval("#yours-training", (figure) => figure.innerText), /Label the open/);
  assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

test("the camera takes pictures, and stops when it is closed or left", { skip: !isChromium }, async (t) => {
  const page = await visit(t, "yours?figure=training");
  await settle(page);
  await page.evaluate(() => (window.tracks = []));
  const film = async (within) => {
    await page.$eval(`${within} .album-live`, (button) => button.click());
    await until(page, (within) => document.querySelector(`${within} video`)?.readyState >= 2, within);
    await page.$eval(`${within} video`, (video) => window.tracks.push(...video.srcObject.getTracks()));
  };
  const live = (want) => until(page, (want) => window.tracks.map((track) => track.readyState).join() === want, want);
  await film(card("A"));
  await press(page, card("A"), "Take a picture");
  await counts(page, "1,0");
  await film(card("B"));
  await live("ended,live");
  await press(page, card("B"), "Camera");
  await live("ended,ended");
  await film("#yours-trial");
  await go(page, "draw");
  await live("ended,ended,ended");

  await go(page, "yours");
  await counts(page, "1,0");
  await page.evaluate(() => (navigator.mediaDevices.getUserMedia = () => Promise.reject(new Error("denied"))));
  await press(page, card("A"), "Camera");
  await shows(page, card("A"), /gave no camera/);
});
