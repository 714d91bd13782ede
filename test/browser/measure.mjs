// Measures the page as a visitor meets it, on a quiet machine: see docs/performance.md.
// Each export of the modules below is a measure. With no names given, all are taken.
import * as bytes from "./measure/bytes.mjs";
import * as engine from "./measure/engine.mjs";
import * as memory from "./measure/memory.mjs";
import { browser, host } from "./measure/stopwatch.mjs";
import * as terminal from "./measure/terminal.mjs";
import * as waits from "./measure/waits.mjs";

const measures = { ...bytes, ...memory, ...waits, ...engine, ...terminal };
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(measures)) {
    if (!measures[name]) throw new Error(`there is no measure ${name}; there are ${Object.keys(measures).join(", ")}`);
    await measures[name]();
  }
} finally {
  await browser.close();
  host.close();
}
