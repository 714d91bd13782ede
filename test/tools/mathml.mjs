// Reads a JSON list of $formulas$ and writes their MathML, one to a line. site/generate calls it.
import { readFileSync } from "node:fs";
import temml from "temml";

/** @type {string[]} */
const formulas = JSON.parse(readFileSync(0, "utf8"));
const lines = formulas.map((formula) => {
  const mathML = temml.renderToString(formula.replaceAll("$", ""), { displayMode: formula.startsWith("$$"), throwOnError: true });
  // The page's policy forbids inline styles, and it has no use for the converter's classes.
  return `${JSON.stringify(formula)}: ${JSON.stringify(mathML.replace(/ (style|class)="[^"]*"/g, ""))}`;
});
console.log(`{\n${lines.join(",\n")}\n}`);
