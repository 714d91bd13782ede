// In each failure the page says what happened, recovers, and loses nothing.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { chapters, draw, go, press, reach, read, saved, settle, seven, shows, sleep, text, until, visitor } from "./harness.mjs";

const visit = visitor({ before, after });

const faults = {
  refused: [/download failed/, (bytes, response) => response.writeHead(503).end()],
  cut: [/download failed/, (bytes, response) => response.writeHead(200, { "Content-Length": bytes.length }).write(bytes.subarray(0, 999), () => response.destroy())],
  corrupt: [/damaged/, (bytes, response) => response.end(bytes.fill(7, 5000, 5001))],
};

for (const [name, [message, spoil]] of Object.entries(faults)) {
  test(`a ${name} download of the program, a model or the data can be retried`, async (t) => {
    const spoiling = (part) => (file, bytes, response) => file.includes(part) && (spoil(bytes, response), true);
    const page = await visit(t, "", { prepare: (_, host) => (host.meddle = spoiling("app.")) });
    await shows(page, "#boot", message);
    await draw(page, seven);
    page.host.meddle = spoiling("pen-poly4");
    await press(page, "#boot", "Retry");
    await shows(page, "#draw-answers .alarm", message);
    await shows(page, "output[data-model=pen-cnn]", /7/);
    page.host.meddle = spoiling("mnist-test");
    await press(page, "#draw-answers", "Retry");
    await read(page, "7");
    await go(page, "noise?images=100&view=embed&figure=curves");
    await shows(page, "#noise-curves .alarm", message);
    page.host.meddle = () => false;
    await press(page, "#noise-curves", "Retry");
    await shows(page, "#noise-curves[data-state=done]", /./);
    await go(page, "draw");
    await read(page, "7");
  });
}

/** Makes the workers that play a role close themselves, without a word, at their next message. */
async function doom(page, role) {
  let doomed = 0;
  for (const worker of page.workers()) {
    doomed += await worker.evaluate((role) => self.name === role && Boolean((self.employer.onmessage = () => self.close())), role).catch(() => false);
  }
  assert(doomed > 0, `there is no ${role} worker`);
}

for (const role of ["task", "coordinator"]) {
  test(`a ${role} worker that dies mid-job fails the figure, which a retry mends`, async (t) => {
    const page = await visit(t, "");
    await draw(page, seven);
    await go(page, "approx?view=embed&figure=minimax");
    await reach(page, "approx-minimax");
    const working = page.workers().length;
    await doom(page, role);
    await go(page, "approx?degree=20&view=embed&figure=minimax");
    await shows(page, "#approx-minimax .alarm", /worker stopped/);
    // Each doomed worker dies only when it is next used.
    for (let tries = 0; tries < 4 && (await page.$("#approx-minimax[data-state=failed]")); tries++) {
      await press(page, "#approx-minimax", "Retry");
      await settle(page);
    }
    await reach(page, "approx-minimax");
    await go(page, "draw");
    await read(page, "7");
    assert(page.workers().length <= working + 1, "workers were left behind, besides the pad's");
  });
}

test("the pad's worker is replaced if it dies", async (t) => {
  const page = await visit(t, "");
  await draw(page, seven);
  await read(page, "7");
  await press(page, "#draw-answers", "Clear");
  await settle(page);
  await doom(page, "pad");
  await press(page, "#draw-answers", "Undo");
  await shows(page, "#draw-answers .alarm", /worker stopped/);
  await press(page, "#draw-answers", "Retry");
  await read(page, "7");
});

const storageFaults = {
  denied: () => {
    for (const name of ["indexedDB", "caches", "sessionStorage"]) {
      Object.defineProperty(window, name, { get: () => { throw new DOMException("denied", "SecurityError"); } });
    }
  },
  full: () => {
    IDBObjectStore.prototype.put = function () { this.transaction.abort(); };
    Cache.prototype.put = () => Promise.reject(new DOMException("full", "QuotaExceededError"));
  },
};

for (const [name, spoil] of Object.entries(storageFaults)) {
  test(`with storage ${name}, the page says so and the visitor's work still works`, async (t) => {
    const page = await visit(t, "", { prepare: (page) => page.evaluateOnNewDocument(spoil) });
    await draw(page, seven);
    await read(page, "7");
    await press(page, "#draw-answers", "Wrong answer");
    await press(page, "#draw-answers", "1");
    await shows(page, "#notices", /storage is full or denied/);
    await shows(page, "output[data-model=yours]", /^1$/);
    if (name === "full") {
      await press(page, "#offline", "Store every chapter");
      await shows(page, "#notices", /Storing stopped because the browser’s storage/);
    }
    await go(page, "yours?view=embed&figure=teach");
    assert.equal(JSON.parse(await saved(page, "#yours-teach", "Export")).label, "1");
  });
}

test("switching chapters fast ends in the last one, with the drawing kept", async (t) => {
  const page = await visit(t, "");
  await draw(page, seven);
  for (const pause of [150, 10]) {
    for (const chapter of chapters) {
      await go(page, chapter);
      await sleep(pause);
    }
  }
  await go(page, "spectrum");
  await reach(page, "spectrum-spectrum");
  await settle(page);
  assert.deepEqual(await page.$$eval("figure:not([data-state=idle])", (figures) => figures.filter((f) => f.dataset.state !== "done" || !f.id.startsWith("spectrum")).map((f) => f.id)), []);
  await go(page, "draw");
  await read(page, "7");
});

test("a bad link or an oversized request is named, on a page that still works", async (t) => {
  const page = await visit(t, "nowhere");
  await shows(page, "#notices", /no chapter "nowhere"; there are draw, /);
  await draw(page, seven);
  await go(page, "train?batches=0");
  await shows(page, "#notices", /batches cannot be "0".*from 1 to/);
  await go(page, "tols?dim=50&degree=10&view=embed");
  await shows(page, "#tols-degrees .alarm", /limit/);
  assert.equal(await text(page, "#notices"), "");
  await go(page, "draw");
  await read(page, "7");
});

test("Stop ends a run, and Run again finishes it", async (t) => {
  const page = await visit(t, "student?trials=40&view=embed&figure=cliff");
  await shows(page, "#student-cliff .status", /Computing/);
  await press(page, "#student-cliff", "Stop");
  await reach(page, "student-cliff", "idle");
  await press(page, "#student-cliff", "Run again");
  await until(page, () => document.getElementById("student-cliff").dataset.state !== "idle");
  await go(page, "student?trials=1&widths=8&view=embed&figure=cliff");
  await reach(page, "student-cliff");
});
