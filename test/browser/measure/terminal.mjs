// The page beside the command line, on settings far from the usual ones.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { root } from "../harness.mjs";
import { fromNothing, host } from "./stopwatch.mjs";

const links = [
  "train?figure=curve&batches=2&size=30",
  "train?figure=curve&data=fashion&batches=20&size=2000",
  "noise?figure=curves&data=fashion&kind=rotate&images=10000",
  "noise?figure=curves&kind=worst",
  "descent?figure=sweep&samples=1300",
  "student?figure=cliff&dim=6&trials=20",
  "tols?figure=degrees&degree=12&samples=8000",
  "collapse?figure=gap&seed=7",
];

export async function unusual() {
  const program = join(root, "dist/polylab");
  execFileSync("go", ["build", "-o", program, "./cmd/polylab"], { cwd: root });
  for (const link of links) {
    const [, , page] = await fromNothing(host, `${link}&view=embed`);
    const began = performance.now();
    execFileSync(program, ["run", link, "--table", /figure=(\w+)/.exec(link)[1]], { stdio: "ignore" });
    console.log(`${link}: page ${page.toFixed(1)} s, command line ${((performance.now() - began) / 1000).toFixed(1)} s`);
  }
}
