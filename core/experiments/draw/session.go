package draw

import (
	"encoding/json"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments/assets"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
)

// Ink is what is on the pad. It is wet while the pen is down.
type Ink struct {
	Drawing dataset.Drawing
	Wet     bool
}

// Session answers the page's pad, whose input is an [Ink], with the models that
// have arrived and the visitor's own. Dry ink becomes link.LocalDrawing.
func Session() lab.Session {
	return func(q lab.Question, lib *lab.Library) (table.Result, error) {
		var ink Ink
		if err := json.Unmarshal(q.Input, &ink); err != nil {
			return table.Result{}, err
		}
		readers, err := readersAtHand(lib, append(bundledReaders(q.Values), own...))
		if err != nil {
			return table.Result{}, err
		}
		image, _ := ink.Drawing.Image()
		var truth string
		if !FromPad(q.Values) {
			if image, truth, err = testImage(q.Values, lib); err != nil {
				return table.Result{}, err
			}
		}
		result := answer(readers, image, truth)
		if FromPad(q.Values) && !ink.Wet {
			result = result.With(link.LocalDrawing, image)
		}
		if slices.Contains(q.Studies, "reasons") {
			reasons, err := explain(readers, image, q.Values)
			result.Append(reasons)
			result = result.WithProblems("reasons", err)
		}
		return result, nil
	}
}

// source says which asset a reader comes from.
type source struct{ name, asset string }

// own lists the visitor's own readers.
var own = []source{{Yours, link.LocalModel}, {Corrected, link.LocalCorrected}, {Symbols, link.LocalSymbols}}

func bundledReaders(v link.Values) (sources []source) {
	for _, name := range Models(v) {
		sources = append(sources, source{name, "models/" + name})
	}
	return sources
}

func readersAtHand(lib *lab.Library, sources []source) (readers []reader, _ error) {
	for _, from := range sources {
		if files, _ := lib.Files(from.asset); len(files) == 0 {
			continue
		}
		file, err := assets.Model(lib, from.asset)
		if err != nil {
			return nil, err
		}
		readers = append(readers, reader{from.name, link.IsLocal(from.asset), file.Model})
	}
	return readers, nil
}
