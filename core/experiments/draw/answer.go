package draw

import (
	"bytes"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/model"
	"example.com/polylab/core/zoo"
	"example.com/polylab/internal/fault"
)

// reader is a model with its identity.
type reader struct {
	id zoo.ID
	model.Classifier
}

// fromPad is the value of "data" that stands for the visitor's drawing.
const fromPad = "drawing"

// FromPad reports whether a link asks about the visitor's drawing, and not a test image.
func FromPad(v link.Values) bool { return v.Text("data") == fromPad }

// Source returns the data set whose classes a link's image has.
func Source(v link.Values) *dataset.Source {
	if FromPad(v) {
		return zoo.Reader.Source()
	}
	return dataset.Named(v.Text("data"))
}

// Models lists the bundled models that answer for a link, the smallest first.
func Models(v link.Values) []zoo.ID {
	if Source(v) == zoo.Reader.Source() {
		return zoo.Of(v.Text("trained"))
	}
	return zoo.Of(v.Text("data"))
}

// Shard names the asset that holds a link's test image.
func Shard(v link.Values) string {
	test := Source(v).Test()
	return test.Shard(v.Int("image") % test.Shards)
}

// testImage returns a link's test image and its class, from the contents of its [Shard].
func testImage(v link.Values, lib *lab.Library) (image []uint8, class string, err error) {
	test, index := Source(v).Test(), v.Int("image")
	if index >= test.Len() {
		return nil, "", fault.Errorf("image cannot be %d; the last test image of %s is %d", index, test.Source.Name, test.Len()-1)
	}
	set, err := test.ReadShard(index%test.Shards, lib.Open)
	if err != nil {
		return nil, "", err
	}
	i := index / test.Shards
	return set.Image(i), set.Classes[set.Labels[i]], nil
}

// answer returns the image as a blob, and the tables answers (model,
// prediction), scores (model, class, score) and verdict (doubt, truth). The
// visitor's own models, which may know other classes, have no say in the doubt.
//
// If there are earlier digits, the prediction is the whole number, the doubt
// is the greatest, and the scores are those of the last digit.
func answer(readers []reader, earlier [][]uint8, image []uint8, truth string) table.Result {
	answers, scores := answersTable.New(), scoresTable.New()
	digits := append(slices.Clip(earlier), image)
	votes := make([][]model.Answer, len(digits))
	for _, r := range readers {
		var s []float32
		var number string
		for k, digit := range digits {
			s = r.Scores(digit)
			number += r.Classes()[model.Best(s)]
			if !r.id.Own() {
				votes[k] = append(votes[k], model.Answer{Model: r.Classifier, Scores: s})
			}
		}
		answers.Add(r.id.String(), number)
		for c, class := range r.Classes() {
			scores.Add(r.id.String(), class, s[c])
		}
	}
	doubt := model.Sure
	for _, own := range votes {
		doubt = max(doubt, model.Unsure(own...))
	}
	verdict := verdictTable.New().Add(map[model.Doubt]string{model.Sure: "sure", model.Close: "close", model.Disagree: "disagree"}[doubt], truth)
	result := table.Of(answers, scores, verdict).With("image", slices.Clone(image))
	if len(earlier) > 0 {
		result = result.With(Earlier, bytes.Join(earlier, nil))
	}
	return result
}

// Earlier names the blob of a number's digits before its last. An answer about one digit has none.
const Earlier = "earlier"
