//go:build js

package main

import (
	"bytes"
	"encoding/json"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments/assets"
	"example.com/polylab/core/experiments/draw"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/model"
	"example.com/polylab/core/modelfile"
	"example.com/polylab/core/zoo"
	"example.com/polylab/internal/fault"
	"example.com/polylab/ui/shelf"
	"example.com/polylab/wasm/live"
	"example.com/polylab/wasm/port"
)

// servePad is the page's own warm worker, which answers the pad and does the shelf's chores.
func servePad() {
	host := live.NewHost(func() lab.Catalog { return lab.Catalog{{Name: draw.Name, Session: draw.Session}} })
	host.Serve(map[string]live.Handler{"refit": refit, "measure": measure, "inspect": inspect})
}

// refit fits a model to the visitor's examples.
func refit(m port.Message, lib *lab.Library) ([]byte, error) {
	pupil, err := assets.Model(lib, zoo.Reader)
	if err != nil {
		return nil, err
	}
	taught, err := draw.Teach(pupil.Model, port.Head[shelf.Refit](m).Examples)
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err = modelfile.Write(&file, taught, modelfile.Float32)
	return file.Bytes(), err
}

// measure tests a model on a bundled set.
func measure(m port.Message, lib *lab.Library) ([]byte, error) {
	file, err := assets.Model(lib, zoo.ID{Data: zoo.Yours})
	if err != nil {
		return nil, err
	}
	split := dataset.Named(port.Head[shelf.Measure](m).Data).Test()
	test, err := split.Read(split.Len(), lib.Open)
	if err != nil {
		return nil, err
	}
	if !slices.Equal(test.Classes, file.Model.Classes()) {
		return nil, fault.Errorf("the model's classes are not those of the test images")
	}
	return json.Marshal(shelf.Score{Correct: model.Correct(file.Model.Scores(test.Images), test.Labels), Images: test.Len()})
}

// inspect reads a model file, a sandbox network, or saved work.
func inspect(_ port.Message, lib *lab.Library) ([]byte, error) {
	file, err := lib.First(link.LocalFiles)
	if err != nil {
		return nil, err
	}
	r, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	found, err := shelf.Read(r, file.Size)
	return found.Encode(), err
}
