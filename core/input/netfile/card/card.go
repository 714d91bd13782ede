// Package card is what the file of a sandbox network says of itself. It reads
// no weight, so the page can link it. docs/your-network.md gives the format.
package card

import (
	"bytes"
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"github.com/nlpodyssey/safetensors"

	"example.com/polylab/internal/fault"
)

// Format names these files in their metadata.
const Format = "polylab-network"

const version = "1"

// Card describes a trained network.
type Card struct {
	// Sizes counts the inputs and then each layer's neurons, and Inputs names the former.
	Sizes  []int
	Inputs []string
	// Activation is that of the hidden layers.
	Activation string
	// Link trains it again, on Data and for some Steps.
	Link, Data string
	Steps      int
	// Accuracy, which is NaN in regression, and Loss are on Tested points or, if that is 0, on the training points.
	Accuracy, Loss float64
	Tested         int
}

// Metadata returns the card as safetensors holds it.
func (c Card) Metadata() map[string]string {
	sizes := make([]string, len(c.Sizes))
	for i, size := range c.Sizes {
		sizes[i] = strconv.Itoa(size)
	}
	meta := map[string]string{
		"format": Format, "version": version,
		"sizes": strings.Join(sizes, ","), "inputs": strings.Join(c.Inputs, ","), "activation": c.Activation,
		"link": c.Link, "data": c.Data, "steps": strconv.Itoa(c.Steps),
		"loss": strconv.FormatFloat(c.Loss, 'g', 6, 64), "tested": strconv.Itoa(c.Tested),
	}
	if !math.IsNaN(c.Accuracy) {
		meta["accuracy"] = strconv.FormatFloat(c.Accuracy, 'g', 6, 64)
	}
	return meta
}

// FormatOf returns the format that a file names in its metadata, if any. It needs no more than the
// file's header, and ok is false if that is not one of safetensors.
func FormatOf(file []byte) (format string, ok bool) {
	const lengthBytes = 8
	if len(file) <= lengthBytes || file[lengthBytes] != '{' {
		return "", false
	}
	var header struct {
		Meta struct{ Format string } `json:"__metadata__"`
	}
	err := json.NewDecoder(bytes.NewReader(file[lengthBytes:])).Decode(&header)
	return header.Meta.Format, err == nil
}

// Read returns the card of a whole file.
func Read(file []byte) (Card, error) {
	_, header, err := safetensors.ReadMetadata(file)
	if err != nil {
		return Card{}, fault.Errorf("the file is damaged or cut short (%.200s)", err.Error())
	}
	meta := header.Metadata()
	if meta["format"] != Format || meta["version"] != version {
		return Card{}, fault.Errorf("this Polylab reads networks of version %s, not %.20q", version, meta["version"])
	}
	c := Card{Inputs: strings.Split(meta["inputs"], ","), Activation: meta["activation"], Link: meta["link"], Data: meta["data"]}
	for size := range strings.SplitSeq(meta["sizes"], ",") {
		c.Sizes = append(c.Sizes, whole(size))
	}
	c.Steps, c.Tested = whole(meta["steps"]), whole(meta["tested"])
	c.Accuracy, c.Loss = number(meta["accuracy"]), number(meta["loss"])
	return c, nil
}

// whole and number read values that only describe the network, so that a bad one loses no weights.
func whole(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

func number(text string) float64 {
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return math.NaN()
	}
	return x
}
