package draw

import (
	"encoding/json"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments/assets"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/zoo"
)

// Ink is what is on the pad. It is wet while the pen is down.
type Ink struct {
	Drawing dataset.Drawing
	Wet     bool
	// Whole says that it is one symbol, however far apart its strokes are.
	Whole bool
}

// images returns what the models see: the last digit, and any before it.
func (ink Ink) images() (earlier [][]uint8, last []uint8) {
	digits := Digits(ink.Drawing)
	if ink.Whole || len(digits) < 2 {
		digits = []dataset.Drawing{ink.Drawing}
	}
	for _, digit := range digits {
		if last != nil {
			earlier = append(earlier, last)
		}
		last, _ = digit.Image()
	}
	return earlier, last
}

// Session answers the page's pad, whose input is an [Ink], with the models that
// have arrived and the visitor's own. Dry ink becomes link.LocalDrawing.
func Session() lab.Session {
	return func(q lab.Question, lib *lab.Library) (table.Result, error) {
		var ink Ink
		if err := json.Unmarshal(q.Input, &ink); err != nil {
			return table.Result{}, err
		}
		readers, err := readersAtHand(lib, append(Models(q.Values), own...))
		if err != nil {
			return table.Result{}, err
		}
		earlier, image := ink.images()
		var truth string
		if !FromPad(q.Values) {
			earlier = nil
			if image, truth, err = testImage(q.Values, lib); err != nil {
				return table.Result{}, err
			}
		}
		result := answer(readers, earlier, image, truth)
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

// own lists the visitor's own readers.
var own = []zoo.ID{{Data: zoo.Yours}, {Data: zoo.Corrected}, {Data: zoo.Symbols}}

func readersAtHand(lib *lab.Library, ids []zoo.ID) (readers []reader, _ error) {
	for _, id := range ids {
		if files, _ := lib.Files(id.Asset()); len(files) == 0 {
			continue
		}
		file, err := assets.Model(lib, id)
		if err != nil {
			return nil, err
		}
		readers = append(readers, reader{id, file.Model})
	}
	return readers, nil
}
