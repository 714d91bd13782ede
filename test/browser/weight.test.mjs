// What the page downloads from a host that neither compresses nor says what may be cached.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { chapters, draw, go, reach, read, sent, settle, seven, shows, sleep, unplugged, until, visitor } from "./harness.mjs";

const visit = visitor({ before, after });

/** Returns a `prepare` that keeps back the files whose names match, until `page.release()`, which may name some of them. */
const holding = (pattern) => (page, host) => {
  const held = [];
  host.meddle = (name, bytes, response) => pattern.test(name) && held.push({ name, bytes, response });
  page.release = (some) => {
    if (!some) host.meddle = () => false;
    for (const { name, bytes, response } of held) if (!some || some.test(name)) response.end(bytes);
  };
};

test("the pad answers after 2.3 MB, and all that it loads is under 3.3 MB", async (t) => {
  const late = /pen-(poly4|cnn)/;
  const page = await visit(t, "", { prepare: holding(late) });
  await draw(page, seven);
  await shows(page, "output[data-model=pen-poly2]", /7/);
  const first = sent(page.host.requests.filter((name) => !late.test(name)));
  page.release();
  await read(page, "7");
  await shows(page, "#offline", /pad now works/);
  const all = sent(page.host.requests);
  t.diagnostic(`${first} bytes before the first answer, ${all} in all`);
  assert(first <= 2.3e6 && all <= 3.3e6, `${first} and ${all} bytes`);
});

test("every chapter's opening figure is in sight after 150 KB", async (t) => {
  const late = /^(code\/|helpers|later|es[.-]\w+(\.\w+)?\.pack)/;
  const prepare = (_, host) => (host.meddle = (name, ...rest) => late.test(name) && unplugged(name, ...rest));
  const page = await visit(t, "draw", { file: "es.html", width: 390, height: 844, prepare });
  const shared = () => page.host.requests.filter((name) => !late.test(name) && !name.startsWith("openings"));
  for (const chapter of chapters) {
    await go(page, chapter);
    await until(page, (chapter) => document.querySelector(`section[data-chapter=${chapter}] opening-figure :is(svg, ol)`)?.checkVisibility(), chapter);
    await shows(page, `section[data-chapter=${chapter}] .foretold`, /Dibujada al construir/);
    const bytes = sent([...shared(), page.host.requests.find((name) => name.includes(`/${chapter}-`))]);
    assert(bytes <= 150e3, `${chapter} takes ${bytes} bytes`);
  }
});

test("the builder's figure gives way to the live one, which says the same, and never stands for other settings", async (t) => {
  const page = await visit(t, "approx", { prepare: holding(/code\/lab/) });
  await shows(page, "#approx-curve .foretold", /Drawn when/);
  const foretold = await page.$eval("#approx-curve .foreseen", (p) => p.textContent);
  await go(page, "approx?degree=9");
  await until(page, () => !document.querySelector("section[data-chapter=approx] opening-figure"));
  await go(page, "approx");
  await shows(page, "#approx-curve .foretold", /Drawn when/);
  page.release();
  await reach(page, "approx-curve");
  assert.equal(await page.$eval("#approx-curve .sentence", (p) => p.checkVisibility() && p.textContent), foretold);
  assert.equal(await page.$("#approx-curve .foretold"), null);
});

test("a builder's figure that comes late gives no guess away, and stands for no other figure", async (t) => {
  const page = await visit(t, "approx", { prepare: holding(/^(code|openings)/) });
  while (!page.host.requests.some((name) => name.startsWith("openings"))) await sleep(50);
  const drawn = () => page.$eval("#approx-curve + opening-figure", (figure) => figure.childElementCount > 0);
  await go(page, "approx?guess=yes");
  page.release(/^openings/);
  await page.evaluate("Promise.all(openings.values())");
  assert(!(await drawn()));
  for (const [figure, want] of [["curve", true], ["minimax", false]]) {
    await go(page, `approx?view=embed&figure=${figure}`);
    assert.equal(await drawn(), want, figure);
  }
});

test("the next chapter is fetched while this one is read, unless the visitor saves data", async (t) => {
  for (const saveData of [false, true]) {
    const prepare = (page) => page.evaluateOnNewDocument((saveData) => Object.defineProperty(navigator, "connection", { value: { saveData } }), saveData);
    const page = await visit(t, "", { prepare });
    const hasLab = () => page.host.requests.some((name) => name.startsWith("code/lab"));
    await settle(page);
    await shows(page, "#offline", /pad now works/);
    assert(!hasLab());
    await page.$eval("section[data-chapter=draw] .onward", (link) => link.scrollIntoView());
    for (let tries = 0; tries < (saveData ? 10 : 600) && !hasLab(); tries++) await sleep(100);
    assert.equal(hasLab(), !saveData);
  }
});
