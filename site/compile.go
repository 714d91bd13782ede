package site

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// plainBuild undoes what a user's GOFLAGS may ask for and WebAssembly cannot give. Their other flags hold.
var plainBuild = []string{"-buildmode=default", "-race=false", "-msan=false", "-asan=false", "-cover=false", "-linkshared=false"}

var programPackages = []string{"./wasm/app", "./wasm/lab", "./wasm/wall", "./wasm/unpack"}

// doNoArithmetic lists packages that are compiled without inlining, which makes them smaller to download.
var doNoArithmetic = []string{
	"example.com/polylab/ui/...", "example.com/polylab/wasm/app", "example.com/polylab/core/lab", "example.com/polylab/core/lab/link",
	"example.com/polylab/wasm/port", "github.com/nlpodyssey/...", "honnef.co/...",
	"encoding/json", "net/...", "rsc.io/qr/...", "time", "reflect", "os", "fmt", "internal/fmtsort", "internal/reflectlite",
	"syscall", "syscall/js", "io/fs", "context", "errors", "path",
	"example.com/polylab/internal/fault", "example.com/polylab/core/zoo", "example.com/polylab/wasm/live",
}

// programs is the compiled WebAssembly by name, with the script that runs it.
type programs struct {
	code    map[string][]byte
	runtime []byte
}

// run runs go build or go list on the programs.
func (t toolchain) run(verb string, flags ...string) (string, error) {
	// The earlier encoding/json, which is also the command line's, is a tenth of the first download smaller.
	env := []string{"GOTOOLCHAIN=local", "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0", "GOEXPERIMENT=nojsonv2"}
	args := slices.Concat([]string{verb}, plainBuild, flags, programPackages)
	return runGo(filepath.Join(t.goroot, "bin", "go"), t.root, env, args...)
}

func (t toolchain) compile() (p programs, err error) {
	// The folder is kept, since Go does not link again a program that is up to date.
	dir, err := filepath.Abs(filepath.Join(t.root, ".tools", "wasm"))
	if err != nil {
		return p, err
	}
	if _, err := t.run("list", "-deps"); err != nil {
		return p, fmt.Errorf("%w\nThe page needs modules that the command line does not. Check the network, GOPROXY and GOFLAGS, "+
			"or run go mod download once where there is a network", err)
	}
	flags := []string{"-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", dir + string(filepath.Separator)}
	for _, pattern := range doNoArithmetic {
		flags = append(flags, "-gcflags="+pattern+"=-l")
	}
	_, err = t.run("build", flags...)
	if err != nil {
		return p, err
	}
	p.code = map[string][]byte{}
	for _, pkg := range programPackages {
		name := filepath.Base(pkg)
		module, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return p, err
		}
		p.code[name], err = trim(module)
		if err != nil {
			return p, err
		}
	}
	p.runtime, err = os.ReadFile(filepath.Join(t.goroot, "lib", "wasm", "wasm_exec.js"))
	return p, err
}

// trim makes what the linker wrote smaller and faster.
func trim(module []byte) ([]byte, error) {
	module, err := shortenJumps(module)
	if err != nil {
		return nil, err
	}
	return joinSegments(module, dropLines)
}

// licences joins the licence of every module in the programs, Go's own, and the data's.
func (t toolchain) licences() ([]byte, error) {
	modules, err := t.run("list", "-deps", "-f", "{{with .Module}}{{.Path}} {{.Dir}}{{end}}")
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
