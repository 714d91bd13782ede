// Command generate rewrites the two files that derive from the source: the
// reference of experiments, and the MathML of the formulas. Run it through
// `./build.sh generate`, which installs the formula converter.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"

	"example.com/polylab/site"
	"example.com/polylab/site/lang"
)

func main() {
	if err := generate(); err != nil {
		fmt.Fprintln(os.Stderr, "generate:", err)
		os.Exit(1)
	}
}

func generate() error {
	if err := os.WriteFile("docs/reference.md", site.Reference(), 0o644); err != nil {
		return err
	}
	formulas, err := lang.AllFormulas(os.DirFS("public"))
	if err != nil {
		return err
	}
	list, err := json.Marshal(formulas)
	if err != nil {
		return err
	}
	converter := exec.Command("node", "test/tools/mathml.mjs")
	converter.Stdin, converter.Stderr = bytes.NewReader(list), os.Stderr
	converted, err := converter.Output()
	if err != nil {
		return err
	}
	return os.WriteFile("public/"+lang.FormulasFile, converted, 0o644)
}
