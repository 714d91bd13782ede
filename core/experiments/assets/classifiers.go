package assets

import (
	"bytes"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/model"
	"example.com/polylab/core/modelfile"
)

// ScorePiece is how many images any kind of model scores without a noticeable wait.
const ScorePiece = 250

// Score scores a set, piece images at a time. Before each piece it
// tells progress the fraction done, and stops if that returns an error.
func Score(m model.Classifier, set dataset.Set, piece int, progress func(done float64) error) ([]float32, error) {
	n := set.Len()
	scores := make([]float32, 0, n*len(m.Classes()))
	for from := 0; from < n; from += piece {
		if err := progress(float64(from) / float64(n)); err != nil {
			return nil, err
		}
		scores = append(scores, m.Scores(set.Slice(from, min(from+piece, n)).Images)...)
	}
	return scores, nil
}

// Keep adds a model to the visitor's own, under a name.
func Keep(result table.Result, name string, m model.Classifier, origin modelfile.Origin) (table.Result, error) {
	var file bytes.Buffer
	if err := modelfile.Write(&file, modelfile.File{Model: m, Origin: origin}, modelfile.Float32); err != nil {
		return table.Result{}, err
	}
	return result.With(link.LocalModel+"/"+name, file.Bytes()), nil
}
