package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Imports run one way, wasm → ui → core, and only wasm knows the browser.
func TestImportsRunOneWay(t *testing.T) {
	const us = "example.com/polylab/"
	browser := []string{"syscall/js", "honnef.co/go/js", "github.com/hajimehoshi/ebiten", us + "wasm"}
	forbidden := map[string][]string{
		"core/": slices.Concat(browser, []string{us + "ui", us + "site", "net/http"}),
		// Package lab would bring every experiment into the first download.
		"ui/":        slices.Concat(browser, []string{us + "site", us + "core/lab"}),
		"site/":      browser,
		"cmd/":       browser,
		"wasm/app/":  {us + "core/lab", "github.com/hajimehoshi/ebiten"},
		"wasm/wall/": {us + "core/lab", "honnef.co/go/js"}, // dom and ebiten together make 30 MB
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
				if slices.ContainsFunc(banned, func(b string) bool { return name == b || strings.HasPrefix(name, b+"/") }) {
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
