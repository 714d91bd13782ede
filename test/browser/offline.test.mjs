import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { cpSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { draw, go, press, reach, read, reload, seven, shows, siteFolder, stored, text, unplugged, until, visitor } from "./harness.mjs";

// www.school.test is the test's own server under a name that is not loopback's, and stands for a real host.
const visit = visitor({ before, after }, ["--host-resolver-rules=MAP www.school.test 127.0.0.1", "--unsafely-treat-insecure-origin-as-secure=*.school.test"]);

/** Copies the site as a later release, with another name, a renamed program and a new title. */
function laterRelease(t) {
  const folder = mkdtempSync(join(tmpdir(), "polylab-"));
  t.after(() => rmSync(folder, { recursive: true }));
  cpSync(siteFolder, folder, { recursive: true });
  const contents = (name) => readFileSync(join(folder, name), "utf8");
  const hash = (text) => createHash("sha256").update(text).digest("base64");
  const app = JSON.parse(/id="files">(.*?)</.exec(contents("index.html"))[1]);
  const update = (text) => text.replaceAll(app.Release, "later").replaceAll(app.App.URL, "code/app.later.pack");
  renameSync(join(folder, app.App.URL), join(folder, "code/app.later.pack"));
  let service = update(contents("service.js"));
  for (const name of readdirSync(folder).filter((name) => /^\w+\.html$/.test(name))) {
    const page = update(contents(name));
    service = service.replace(hash(contents(name)), hash(page));
    writeFileSync(join(folder, name), page);
  }
  writeFileSync(join(folder, "service.js"), service);
  return folder;
}

const releases = (page) => page.evaluate(async () => (await caches.keys()).map((name) => name.split(" ").pop()));
const shownRelease = (page) => page.$eval("#files", (files) => JSON.parse(files.textContent).Release);

test("the pad works offline after one visit, and every chapter after one button", async (t) => {
  const page = await visit(t, "");
  await shows(page, "#offline", /pad now works.*\(\d+\.\d.MB\)/);
  page.host.meddle = unplugged;
  await reload(page);
  await draw(page, seven);
  await read(page, "7");
  await press(page, "#offline", "Store every chapter");
  await shows(page, "#notices", /a download failed/);
  page.host.meddle = () => false;
  await press(page, "#offline", "Store every chapter");
  await shows(page, "#offline", /Every chapter now works/);
  page.host.meddle = unplugged;
  await go(page, "noise?data=fashion&view=embed&figure=wall");
  await reload(page);
  await reach(page, "noise-wall");
  await until(page, () => document.getElementById("wall")?.contentDocument?.querySelector("canvas")?.width > 300);
});

test("a new release replaces the old one whole or not at all, and keeps the visitor's work", async (t) => {
  const page = await visit(t, "");
  await draw(page, seven);
  await read(page, "7");
  await press(page, "#draw-answers", "Wrong answer");
  await press(page, "#draw-answers", "1");
  await shows(page, "#offline", /pad now works/);
  const first = await shownRelease(page);

  page.host.folder = laterRelease(t);
  page.host.meddle = (name, bytes, response) => name === "code/app.later.pack" && unplugged(name, bytes, response);
  await reload(page);
  await shows(page, "#boot", /download failed/);
  page.host.meddle = unplugged;
  await reload(page);
  assert.equal(await shownRelease(page), first);
  await draw(page, seven);
  await read(page, "7");

  page.host.meddle = () => false;
  await reload(page);
  await shows(page, "#offline", /pad now works/);
  page.host.meddle = unplugged;
  await reload(page);
  assert.equal(await shownRelease(page), "later");
  await draw(page, seven);
  await shows(page, "output[data-model=yours]", /^1$/);
  assert.deepEqual(await releases(page), ["later"]);
});

const answer = (status, body, headers) => (_name, _bytes, response) => response.writeHead(status, { "Content-Type": "text/html", ...headers }).end(body);
const other = `<link rel="icon" href="data:,">Another app`;
const onlyAt = (path, meddle) => (name, ...rest) => (name === path ? meddle : answer(404, other))(name, ...rest);

/** Stores the site and a piece of work, and returns the page. */
async function storedSite(t, hostname) {
  const page = await visit(t, "", { hostname });
  await shows(page, "#offline", /pad now works/);
  await draw(page, seven);
  await read(page, "7");
  await press(page, "#draw-answers", "Wrong answer");
  await press(page, "#draw-answers", "1");
  await shows(page, "output[data-model=yours]", /^1$/);
  await stored(page);
  return page;
}

const successors = {
  "an app": { meddle: onlyAt("index.html", answer(200, other)) },
  "an app with one page for every address": { meddle: answer(200, other) },
  "an app with nothing at this address": { meddle: answer(404, other) },
  "a broken app": { meddle: answer(500, other) },
  "a slow app": { meddle: (...request) => setTimeout(answer(200, other), 3500, ...request) },
  "an app opened at another of its pages": { meddle: onlyAt("admin", answer(200, other)), path: "admin" },
  "a real host that has dropped the site": { meddle: answer(404, other), hostname: "www.school.test" },
};

for (const [name, { meddle, path = "", hostname }] of Object.entries(successors)) {
  test(`the service worker makes way for ${name} at the first load, and leaves the visitor's work`, async (t) => {
    const page = await storedSite(t, hostname);
    page.host.meddle = meddle;
    await page.goto(page.host.url + path);
    assert.equal(await text(page, "body"), "Another app");
    await until(page, async () => !(await navigator.serviceWorker.getRegistration()) && (await caches.keys()).length === 0);
    page.host.meddle = () => false;
    await page.goto(page.host.url);
    await shows(page, "#offline", /pad now works/);
    await draw(page, seven);
    await shows(page, "output[data-model=yours]", /^1$/);
  });
}

test("a real host's outages and a captive portal leave the stored site", async (t) => {
  const page = await storedSite(t, "www.school.test");
  const portal = (name, ...rest) => (name === "login" ? answer(200, other) : answer(302, "", { Location: "login" }))(name, ...rest);
  for (const meddle of [answer(503, other), answer(511, other), answer(403, other), answer(200, other), portal, unplugged]) {
    page.host.meddle = meddle;
    await page.goto(page.host.url);
  }
  await draw(page, seven);
  await read(page, "7");
});
