// Where the page is not allowed to work, it names the cause.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { press, reach, saved, shows, siteFolder, text, visitor } from "./harness.mjs";

const visit = visitor({ before, after });
const needed = "allow-scripts allow-same-origin allow-downloads";

/** Opens a course page that has one figure in a sandboxed frame, and returns the frame. */
async function framed(t, sandbox, { hostname = "127.0.0.1" } = {}) {
  const page = await visit(t, "", {
    file: "course.html",
    prepare(page, host) {
      const site = host.url.replace("127.0.0.1", hostname);
      page.allowed.push(site);
      const course = `<link rel="icon" href="data:,">
        <iframe width="900" height="800" sandbox="${sandbox}" src="${site}#spectrum?dim=1&view=embed&figure=spectrum"></iframe>`;
      host.meddle = (name, _bytes, response) => name === "course.html" && response.writeHead(200, { "Content-Type": "text/html" }).end(course);
    },
  });
  return Object.assign(await (await page.$("iframe")).contentFrame(), { downloads: page.downloads });
}

const isShown = (frame, selector) => frame.$eval(selector, (element) => element.checkVisibility());

test("a frame without scripts names the permission", async (t) => {
  const frame = await framed(t, "allow-same-origin");
  assert.match(await text(frame, "noscript p"), /lacks “allow-scripts”/);
  assert(await isShown(frame, "noscript p"));
});

test("a frame without its origin names the permission, and offers no retry", async (t) => {
  const frame = await framed(t, "allow-scripts");
  await shows(frame, "#boot", /lacks “allow-same-origin”.*#spectrum/);
  assert(!(await isShown(frame, "#boot button")));
});

test("a frame without downloads or pop-ups says so when they are wanted", async (t) => {
  const frame = await framed(t, "allow-scripts allow-same-origin");
  await reach(frame, "spectrum-spectrum");
  assert(!(await isShown(frame, "#framed")));
  await press(frame, "#spectrum-spectrum", "CSV");
  await shows(frame, "#framed", /Nothing was saved.*“allow-downloads”/);
  await press(frame, "#framed", "Dismiss");
  await frame.click("a[target=_blank]");
  await shows(frame, "#framed:not([hidden])", /“allow-popups”/);
});

test("another site's frame, whose permissions are hidden, gets a hint", async (t) => {
  const frame = await framed(t, "allow-scripts allow-same-origin", { hostname: "localhost" });
  await reach(frame, "spectrum-spectrum");
  await press(frame, "#spectrum-spectrum", "CSV");
  await shows(frame, "#framed", /If no file arrived.*“allow-downloads”/);
});

test("the permissions that the page asks for are enough", async (t) => {
  const frame = await framed(t, needed);
  await reach(frame, "spectrum-spectrum");
  assert.match(String(await saved(frame, "#spectrum-spectrum", "CSV")), /condition/);
  assert(!(await isShown(frame, "#framed")));
});

test("opened as a file, the page says to serve it", async (t) => {
  const page = await visit(t, "", { file: "licenses.txt", prepare: (page, host) => page.allowed.push("file:", new URL("/favicon.ico", host.url).href) });
  await page.goto(pathToFileURL(join(siteFolder, "index.html")).href);
  await shows(page, "#boot", /opened as a file.*http\.server/);
  assert(!(await isShown(page, "#boot button")));
});
