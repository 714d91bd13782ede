// The page beside the command line, on settings far from the usual ones.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { root } from "../harness.mjs";
import { fromNothing, host } from "./stopwatch.mjs";

// Each link, and the table behind its figure.
const links = {
  "train?figure=curve&batches=2&size=30": "curve",
  "train?figure=curve&data=fashion&batches=20&size=2000": "curve",
  "noise?figure=curves&data=fashion&kind=rotate&images=10000": "curves",
  "noise?figure=curves&kind=worst": "curves",
  "descent?figure=sweep&samples=1300": "sweep",
  "student?figure=cliff&dim=6&trials=20": "medians",
  "tols?figure=degrees&degree=12&samples=8000": "degrees",
  "collapse?figure=gap&seed=7": "widths",
};

export async function unusual() {
  const program = join(root, "dist/polylab");
  execFileSync("go", ["build", "-o", program, "./cmd/polylab"], { cwd: root });
  for (const [link, table] of Object.entries(links)) {
    const [, , page] = await fromNothing(host, `${link}&view=embed`);
    const began = performance.now();
    execFileSync(program, ["run", link, "--table", table], { stdio: "ignore" });
    console.log(`${link}: page ${page.toFixed(1)} s, command line ${((performance.now() - began) / 1000).toFixed(1)} s`);
  }
}
