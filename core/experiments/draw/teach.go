package draw

import (
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/model"
	"example.com/polylab/core/modelfile"
	"example.com/polylab/core/pixelreg"
	"example.com/polylab/internal/fault"
)

// Example is a drawing that the visitor has labelled. As JSON it is a line of a strokes file.
type Example struct {
	Label   string          `json:"label"`
	Strokes dataset.Drawing `json:"strokes"`
}

// Teach fits a polynomial to some examples. If they are all of classes that
// the pupil knows, it is the pupil, corrected. Otherwise it is a new one that
// knows only their classes.
func Teach(pupil model.Classifier, examples []Example) (modelfile.File, error) {
	var set dataset.Set
	known := true
	for _, e := range examples {
		image, ok := e.Strokes.Image()
		if !ok {
			continue
		}
		if !slices.Contains(set.Classes, e.Label) {
			set.Classes = append(set.Classes, e.Label)
		}
		set.Images, set.Labels = append(set.Images, image...), append(set.Labels, uint8(slices.Index(set.Classes, e.Label)))
		known = known && slices.Contains(pupil.Classes(), e.Label)
	}
	file, err := modelfile.File{Origin: modelfile.Origin{Data: modelfile.Examples, Images: set.Len()}}, error(nil)
	switch {
	case len(set.Classes) > dataset.MaxClasses:
		err = fault.Errorf("the examples have %d names; the limit is %d", len(set.Classes), dataset.MaxClasses)
	case known:
		file.Model, err = pixelreg.Correct(pupil, set)
	case len(set.Classes) < 2:
		err = fault.Errorf("add an example of a second symbol, so that there is something to tell apart")
	default:
		file.Model, err = pixelreg.Teach(set)
	}
	return file, err
}
