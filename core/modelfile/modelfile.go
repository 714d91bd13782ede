// Package modelfile saves and loads classifiers as safetensors files.
// docs/model-files.md gives the format.
package modelfile

import (
	"encoding/json"
	"strconv"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
	"example.com/polylab/internal/fault"
)

const (
	formatName = "polylab"
	version    = 1
)

// The limits on a file, in bytes.
const (
	maxBytes  = 128 << 20
	maxHeader = 1 << 20
)

// File is what a model file holds.
type File struct {
	// Model reads light ink on black, whatever it learnt from.
	Model  model.Classifier
	Origin Origin

	stored *asStored // or nil, if it is known to have learnt from light ink
}

// Form says what the model's training images were like.
func (f File) Form() dataset.Form {
	set, bundled := dataset.FindTrainingSet(f.Origin.Data)
	switch {
	case f.Origin.Whole, f.Origin.Greys, f.stored != nil:
		return dataset.Whole
	case bundled:
		return set.Form
	case f.Origin.Data == Examples:
		return dataset.Pen
	}
	return dataset.Symbol
}

// Examples is the Data of a model that learnt from drawings on the pad.
const Examples = "examples"

// Origin says what a model was trained on, and how.
type Origin struct {
	Data    string // a [dataset.TrainingSet], [Examples], or the name of a file
	Images  int    // the number of training images
	Seed    int
	Noisy   bool   // whether noise was added to the images
	Command string // a command line that makes the model again, if there is one
	// Settings holds any other choices that shaped the model, as in a link: "batches=50&size=1000".
	Settings string
	// Tested counts the unseen images on which it was measured, if any, and Correct those that it got right.
	Tested, Correct int
	// Whole says that the images of a user's files were not [dataset.Framed].
	Whole bool
	// Greys says that they were photographs, so that a picture is to be given in its own grey levels.
	Greys bool
}

// metadata is the header's "__metadata__", in which safetensors allows only strings.
type metadata map[string]string

func metadataOf(f File) metadata {
	classes, _ := json.Marshal(f.Model.Classes()) // strings always marshal
	m := metadata{
		"format":  formatName,
		"version": strconv.Itoa(version),
		"kind":    f.Model.Kind(),
		"classes": string(classes),
		"data":    f.Origin.Data,
		"images":  strconv.Itoa(f.Origin.Images),
		"seed":    strconv.Itoa(f.Origin.Seed),
		"noisy":   strconv.FormatBool(f.Origin.Noisy),
		"command": f.Origin.Command,
	}
	switch {
	case f.stored != nil: // the weights are unchanged, and so is what is known of them
	case f.Origin.Greys:
		m["form"] = "greys"
	case f.Form() == dataset.Whole:
		m["form"] = "whole"
	default:
		m["form"] = "symbol"
	}
	if f.Origin.Settings != "" {
		m["settings"] = f.Origin.Settings
	}
	if f.Origin.Tested > 0 {
		m["tested"], m["correct"] = strconv.Itoa(f.Origin.Tested), strconv.Itoa(f.Origin.Correct)
	}
	return m
}

// checkFormat refuses the files of other programs, and of later versions of this one.
func (m metadata) checkFormat() error {
	if m["format"] != formatName {
		return fault.Errorf("header: this safetensors file is not a Polylab model")
	}
	v, err := strconv.Atoi(m["version"])
	if err != nil || v < 1 {
		return m.bad("version")
	}
	if v > version {
		return fault.Errorf("header: format version %d needs a newer Polylab; this one reads version %d", v, version)
	}
	return nil
}

func (m metadata) classes() ([]string, error) {
	var classes []string
	if json.Unmarshal([]byte(m["classes"]), &classes) != nil {
		return nil, m.bad("classes")
	}
	if len(classes) < 2 || len(classes) > dataset.MaxClasses {
		return nil, fault.Errorf("header: a model has from 2 to %d classes, not %d", dataset.MaxClasses, len(classes))
	}
	return classes, nil
}

func (m metadata) origin() (o Origin, err error) {
	o.Data, o.Command, o.Settings = m["data"], m["command"], m["settings"]
	o.Whole, o.Greys = m["form"] == "whole", m["form"] == "greys"
	if o.Images, err = strconv.Atoi(m["images"]); err != nil || o.Images < 0 {
		return o, m.bad("images")
	}
	if o.Seed, err = strconv.Atoi(m["seed"]); err != nil {
		return o, m.bad("seed")
	}
	if o.Noisy, err = strconv.ParseBool(m["noisy"]); err != nil {
		return o, m.bad("noisy")
	}
	if m["tested"] == "" {
		return o, nil
	}
	if o.Tested, err = strconv.Atoi(m["tested"]); err != nil || o.Tested < 1 {
		return o, m.bad("tested")
	}
	if o.Correct, err = strconv.Atoi(m["correct"]); err != nil || o.Correct < 0 || o.Correct > o.Tested {
		return o, m.bad("correct")
	}
	return o, nil
}

func (m metadata) bad(key string) error {
	return fault.Errorf("header: %q cannot be %.40q", key, m[key])
}

// checkFinite refuses a tensor that holds a NaN or an infinity.
func checkFinite(t model.Tensor) error {
	for i, v := range t.Data {
		if v-v != 0 {
			return fault.Errorf("tensor %.40q, element %d: %v is not a finite number", t.Name, i, v)
		}
	}
	return nil
}
