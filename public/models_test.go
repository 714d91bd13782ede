//go:build !js

package public_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
	"example.com/polylab/core/modelfile"
	"example.com/polylab/core/zoo"
	"example.com/polylab/public"
)

func readModel(t *testing.T, path string) (modelfile.File, []byte) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	file, err := modelfile.Read(bytes.NewReader(data))
	if err != nil {
		t.Fatal(path, err)
	}
	return file, data
}

func TestModelsMatchTheirChecksumsAndTheirCommands(t *testing.T) {
	list, listErr := os.ReadFile("models/SHA256SUMS")
	manual, manualErr := os.ReadFile("../docs/models.md")
	paths, _ := filepath.Glob("models/*.safetensors")
	if listErr != nil || manualErr != nil || len(paths) != bytes.Count(list, []byte("\n")) {
		t.Fatal("SHA256SUMS does not list the models", listErr, manualErr)
	}
	for _, path := range paths {
		file, data := readModel(t, path)
		name := filepath.Base(path)
		id, err := zoo.Parse(strings.TrimSuffix(name, ".safetensors"))
		if err != nil || !id.Bundled() || id.Data != file.Origin.Data || id.Kind != file.Model.Kind() {
			t.Errorf("%s is a %s of %s, but is known as %+v (%v)", name, file.Model.Kind(), file.Origin.Data, id, err)
		}
		if !bytes.Contains(list, fmt.Appendf(nil, "%x  %s\n", sha256.Sum256(data), name)) {
			t.Errorf("%s is not the file that SHA256SUMS lists", name)
		}
		options := strings.TrimSuffix(strings.TrimPrefix(file.Origin.Command, "polylab train "), " --float16 -o "+name)
		if row := fmt.Appendf(nil, "| `%s` | `%s` |", strings.TrimSuffix(name, ".safetensors"), options); !bytes.Contains(manual, row) {
			t.Errorf("docs/models.md lacks the row %s", row)
		}
	}
}

func TestModelsReachTheirTargets(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	for data, targets := range map[string]map[string]float64{
		"mnist":   {"mnist-poly2": 0.956, "mnist-poly4": 0.994, "mnist-cnn": 0.991, "pen-poly4": 0.991, "pen-cnn": 0.991},
		"fashion": {"fashion-poly2": 0.844, "fashion-poly4": 0.91, "fashion-cnn": 0.91},
	} {
		test, err := public.Images(data, dataset.Test, dataset.Test.Len())
		if err != nil {
			t.Fatal(err)
		}
		for name, target := range targets {
			file, _ := readModel(t, "models/"+name+".safetensors")
			if got := model.Accuracy(file.Model, test); got < target {
				t.Errorf("%s has accuracy %v, short of %v", name, got, target)
			}
		}
	}
}
