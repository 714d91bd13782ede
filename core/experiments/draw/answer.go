package draw

import (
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
func answer(readers []reader, image []uint8, truth string) table.Result {
	answers, scores := answersTable.New(), scoresTable.New()
	var votes []model.Answer
	for _, r := range readers {
		s := r.Scores(image)
		answers.Add(r.id.String(), r.Classes()[model.Best(s)])
		for c, class := range r.Classes() {
			scores.Add(r.id.String(), class, s[c])
		}
		if !r.id.Own() {
			votes = append(votes, model.Answer{Model: r.Classifier, Scores: s})
		}
	}
	doubt := map[model.Doubt]string{model.Sure: "sure", model.Close: "close", model.Disagree: "disagree"}[model.Unsure(votes...)]
	return table.Of(answers, scores, verdictTable.New().Add(doubt, truth)).With("image", slices.Clone(image))
}
