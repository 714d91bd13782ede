//go:build js

package main

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"syscall/js"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/fault"
	"example.com/polylab/core/link"
	"example.com/polylab/core/model"
	"example.com/polylab/core/modelfile"
	"example.com/polylab/core/reading"
	"example.com/polylab/ui/shelf"
	"example.com/polylab/wasm/port"
)

// reader is the pad's worker. It answers each message with one of its own, and keeps the models that it has read.
type reader struct {
	models map[string]versioned
}

type versioned struct {
	version string
	model   model.Classifier
}

func newReader() reader { return reader{map[string]versioned{}} }

func (r reader) handle(m port.Message) {
	body, err := map[string]func(port.Message) ([]byte, error){"ask": r.answer, "refit": r.refit, "measure": measure, "inspect": inspect}[m.Kind](m)
	port.Reply(port.New("reply", port.Job{Err: fault.From(err)}).With(body))
}

// model returns an asset's model, or nil if the message does not bring it.
func (r reader) model(files js.Value, asset string) (model.Classifier, error) {
	if list := files.Get(asset); list.IsUndefined() || list.Length() == 0 {
		return nil, nil
	}
	if version := files.Get(asset).Index(0).Get("version").String(); r.models[asset].version != version {
		file, err := modelfile.Read(open(files, asset))
		if err != nil {
			return nil, err
		}
		r.models[asset] = versioned{version, file.Model}
	}
	return r.models[asset].model, nil
}

func open(files js.Value, asset string) io.ReadCloser {
	return port.Open(files.Get(asset).Index(0).Get("blob"))
}

func (r reader) answer(m port.Message) ([]byte, error) {
	ask := port.Head[struct {
		Values  link.Values
		Studies []string
		Input   reading.Ink
	}](m)
	var named [][2]string
	for _, name := range reading.Models(ask.Values) {
		named = append(named, [2]string{name, "models/" + name})
	}
	var readers []reading.Reader
	for _, pair := range append(named, reading.Own...) {
		classifier, err := r.model(m.Files, pair[1])
		if err != nil {
			return nil, err
		}
		if classifier != nil {
			readers = append(readers, reading.Reader{Name: pair[0], Classifier: classifier})
		}
	}
	image, _ := ask.Input.Drawing.Image()
	var truth string
	if !reading.FromPad(ask.Values) {
		var err error
		image, truth, err = reading.TestImage(ask.Values, opener(m.Files))
		if err != nil {
			return nil, err
		}
	}
	result := reading.Answer(readers, image, truth)
	if reading.FromPad(ask.Values) && !ask.Input.Wet {
		result = result.With(link.LocalDrawing, image)
	}
	if slices.Contains(ask.Studies, "reasons") {
		reasons, err := reading.Explain(readers, image, ask.Values)
		result.Append(reasons)
		result = result.WithProblems("reasons", err)
	}
	return result.Encode(), nil
}

func opener(files js.Value) func(asset string) (io.ReadCloser, error) {
	return func(asset string) (io.ReadCloser, error) { return open(files, asset), nil }
}

func (r reader) refit(m port.Message) ([]byte, error) {
	pupil, err := r.model(m.Files, reading.Pupil)
	if err != nil {
		return nil, err
	}
	taught, err := reading.Teach(pupil, port.Head[shelf.Refit](m).Examples)
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err = modelfile.Write(&file, taught, modelfile.Float32)
	return file.Bytes(), err
}

// measure tests a model on a bundled set.
func measure(m port.Message) ([]byte, error) {
	file, err := modelfile.Read(open(m.Files, link.LocalFiles))
	if err != nil {
		return nil, err
	}
	test, err := dataset.ReadShards(port.Head[shelf.Measure](m).Data, dataset.Test, dataset.Test.Len(), opener(m.Files))
	if err != nil {
		return nil, err
	}
	if !slices.Equal(test.Classes, file.Model.Classes()) {
		return nil, fault.Errorf("the model's classes are not those of the test images")
	}
	return json.Marshal(shelf.Score{Correct: model.Correct(file.Model.Scores(test.Images), test.Labels), Images: test.Len()})
}

// inspect reads a model file, or saved work.
func inspect(m port.Message) ([]byte, error) {
	size := m.Files.Get(link.LocalFiles).Index(0).Get("blob").Get("size").Float()
	found, err := shelf.Read(open(m.Files, link.LocalFiles), int64(size))
	if err != nil {
		return nil, err
	}
	return found.Encode(), nil
}
