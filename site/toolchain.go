package site

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Toolchain is the Go that builds the WebAssembly: the first that can assemble
// 128-bit vectors. Any Go fetches it by itself.
const Toolchain = "go1.27.3"

var programPackages = []string{"./wasm/app", "./wasm/lab", "./wasm/wall"}

// noInlining makes the views, which do no arithmetic, smaller to download.
const noInlining = "-gcflags=example.com/polylab/ui/...=-l"

type toolchain struct{ root, goroot string }

// programs is the compiled WebAssembly by name, with the script that runs it.
type programs struct {
	code    map[string][]byte
	runtime []byte
}

func findToolchain(root string) (toolchain, error) {
	t := toolchain{root: root}
	goroot, err := t.run("env", "GOROOT")
	t.goroot = strings.TrimSpace(goroot)
	return t, err
}

func (t toolchain) run(args ...string) (string, error) {
	var complaints bytes.Buffer
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stderr = t.root, &complaints
	// The earlier encoding/json, which is also the command line's, is a tenth of the first download smaller.
	cmd.Env = append(cmd.Environ(), "GOTOOLCHAIN="+Toolchain, "GOOS=js", "GOARCH=wasm", "GOROOT=", "GOEXPERIMENT=nojsonv2")
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s with %s: %w\n%s", args[0], Toolchain, err, &complaints)
	}
	return string(out), nil
}

func (t toolchain) compile() (p programs, err error) {
	// The folder is kept, since Go does not link again a program that is up to date.
	dir, err := filepath.Abs(filepath.Join(t.root, ".tools", "wasm"))
	if err != nil {
		return p, err
	}
	if _, err := t.run(append([]string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", noInlining, "-o", dir + string(filepath.Separator)}, programPackages...)...); err != nil {
		return p, err
	}
	p.code = map[string][]byte{}
	for _, pkg := range programPackages {
		name := filepath.Base(pkg)
		if p.code[name], err = os.ReadFile(filepath.Join(dir, name)); err != nil {
			return p, err
		}
	}
	p.runtime, err = os.ReadFile(filepath.Join(t.goroot, "lib", "wasm", "wasm_exec.js"))
	return p, err
}

// licences joins the licence of every module in the programs, Go's own, and the data's.
func (t toolchain) licences() ([]byte, error) {
	modules, err := t.run(append([]string{"list", "-deps", "-f", "{{with .Module}}{{.Path}} {{.Dir}}{{end}}"}, programPackages...)...)
	if err != nil {
		return nil, err
	}
	sources := strings.FieldsFunc(modules, func(r rune) bool { return r == '\n' })
	slices.Sort(sources)
	var all bytes.Buffer
	for _, source := range append(slices.Compact(sources), "Go "+t.goroot, "data "+filepath.Join(t.root, "public", "data")) {
		name, dir, _ := strings.Cut(source, " ")
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		before := all.Len()
		for _, entry := range entries {
			if kind := strings.ToUpper(entry.Name()); entry.Type().IsRegular() && (strings.HasPrefix(kind, "LICEN") || strings.HasPrefix(kind, "NOTICE")) {
				text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
				if err != nil {
					return nil, err
				}
				fmt.Fprintf(&all, "==== %s: %s ====\n\n%s\n\n", name, entry.Name(), text)
			}
		}
		if all.Len() == before {
			return nil, fmt.Errorf("%s has no licence file", name)
		}
	}
	return all.Bytes(), nil
}
