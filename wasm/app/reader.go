//go:build js

package main

import (
	"bytes"
	"io"
	"syscall/js"

	"example.com/polylab/core/fault"
	"example.com/polylab/core/link"
	"example.com/polylab/core/model"
	"example.com/polylab/core/modelfile"
	"example.com/polylab/core/reading"
	"example.com/polylab/ui"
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
	body, err := map[string]func(port.Message) ([]byte, error){"ask": r.answer, "refit": r.refit, "inspect": inspect}[m.Kind](m)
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
	ask := port.Head[ui.Ask](m)
	var readers []reading.Reader
	for _, name := range append(reading.Models(ask.Values), reading.Yours) {
		asset := "models/" + name
		if name == reading.Yours {
			asset = link.LocalModel
		}
		classifier, err := r.model(m.Files, asset)
		if err != nil {
			return nil, err
		}
		if classifier != nil {
			readers = append(readers, reading.Reader{Name: name, Classifier: classifier})
		}
	}
	image, _ := ask.Drawing.Image()
	var truth string
	if !reading.FromPad(ask.Values) {
		var err error
		image, truth, err = reading.TestImage(ask.Values, func(asset string) (io.ReadCloser, error) { return open(m.Files, asset), nil })
		if err != nil {
			return nil, err
		}
	}
	result := reading.Answer(readers, image, truth)
	if !ask.Explain {
		return result.Encode(), nil
	}
	reasons, err := reading.Explain(readers, image, ask.Values)
	result.Append(reasons)
	return result.Encode(), err
}

func (r reader) refit(m port.Message) ([]byte, error) {
	pupil, err := r.model(m.Files, reading.Pupil)
	if err != nil {
		return nil, err
	}
	taught, err := reading.Teach(pupil, port.Head[ui.Refit](m).Examples)
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err = modelfile.Write(&file, taught, modelfile.Float32)
	return file.Bytes(), err
}

// inspect returns a model file's bytes, once they have been read as a model.
func inspect(m port.Message) ([]byte, error) {
	var file bytes.Buffer
	if _, err := modelfile.Read(io.TeeReader(open(m.Files, "model"), &file)); err != nil {
		return nil, err
	}
	return file.Bytes(), nil
}
