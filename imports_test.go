package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/polylab/core/experiments"
	"example.com/polylab/core/experiments/draw"
)

// Imports run one way, wasm → ui → core → internal, and only wasm knows the browser.
func TestImportsRunOneWay(t *testing.T) {
	const us = "example.com/polylab/"
	browser := []string{"syscall/js", "honnef.co/go/js", "github.com/hajimehoshi/ebiten", us + "wasm"}
	// The page links only the experiments that it needs at once. The others load when a chapter runs one.
	var later []string
	for _, e := range experiments.All() {
		if e.Name != draw.Name {
			later = append(later, us+"core/experiments/"+e.Name)
		}
	}
	forbidden := map[string][]string{
		"internal/kernel/":  slices.Concat(browser, []string{us + "core"}),
		"internal/linalg/":  slices.Concat(browser, []string{us + "core"}),
		"internal/cli/":     browser,
		"core/":             slices.Concat(browser, []string{us + "ui", us + "site", "net/http"}),
		"core/lab/":         {us + "core/experiments", us + "core/dataset", us + "core/model", us + "core/poly"},
		"ui/":               slices.Concat(browser, later, []string{us + "site", us + "core/input/unpack"}),
		"site/":             browser,
		"wasm/app/":         append(later, "github.com/hajimehoshi/ebiten"),
		"wasm/lab/":         {us + "core/input/unpack"},
		"core/experiments/": {us + "core/input/unpack"},
		"wasm/wall/":        {us + "core/experiments", "honnef.co/go/js"}, // dom and ebiten together make 30 MB
	}
	for folder, banned := range forbidden {
		err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
			if err != nil {
				return err
			}
			for _, spec := range file.Imports {
				name := strings.Trim(spec.Path.Value, `"`)
				if slices.ContainsFunc(banned, func(b string) bool { return name == b || strings.HasPrefix(name, b+"/") && !slices.Contains(later, b) }) {
					t.Errorf("%s imports %s", path, name)
				}
			}
			return nil
		})
		if err != nil {
			t.Error(err)
		}
	}
}
