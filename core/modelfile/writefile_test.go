//go:build !js

package modelfile

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"testing"
)

func TestWriteFileReplacesOnlyOnSuccess(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "model.safetensors")
	for _, weight := range []float32{1, 2} {
		if err := WriteFile(path, File{Model: smallest(t, weight)}, Float32); err != nil {
			t.Fatal(err)
		}
	}
	if WriteFile(path, File{Model: smallest(t, float32(math.NaN()))}, Float32) == nil {
		t.Error("a NaN was saved")
	}
	got, _ := os.ReadFile(path)
	files, _ := os.ReadDir(folder)
	if len(files) != 1 || !bytes.Equal(got, bytesOf(t, File{Model: smallest(t, 2)}, Float32)) {
		t.Errorf("the folder should hold only the last good model, and holds %v", files)
	}
}
