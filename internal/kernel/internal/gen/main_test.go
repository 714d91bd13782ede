package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	generated := files()
	for name, want := range generated {
		got, err := os.ReadFile(filepath.Join("..", "..", name))
		if err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != want {
			t.Errorf("%s is stale: run go generate ./internal/kernel", name)
		}
	}
	assembly, _ := filepath.Glob(filepath.Join("..", "..", "*.s"))
	for _, path := range assembly {
		if _, ok := generated[filepath.Base(path)]; !ok {
			t.Errorf("%s has no generator", path)
		}
	}
}
