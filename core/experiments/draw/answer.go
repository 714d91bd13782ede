package draw

import (
	"io"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/model"
)

// reader is a model under the name by which the page knows it.
type reader struct {
	Name string
	// own says that it is the visitor's.
	own bool
	model.Classifier
}

// The names of the visitor's own models among the readers: the one that they
// have chosen, and those fitted to their corrections and to their symbols.
const (
	Yours     = "yours"
	Corrected = "corrected"
	Symbols   = "symbols"
)

// FromPad reports whether a link asks about the visitor's drawing, and not a test image.
func FromPad(v link.Values) bool { return v.Text("data") == "drawing" }

// Models names the bundled models that answer for a link, the smallest first.
func Models(v link.Values) []string {
	family := v.Text("trained")
	if v.Text("data") == "fashion" {
		family = "fashion"
	}
	return []string{family + "-poly2", family + "-poly4", family + "-cnn"}
}

// Shard names the asset that holds a link's test image.
func Shard(v link.Values) string {
	return dataset.Test.Assets(v.Text("data"), dataset.Test.Len())[v.Int("image")%dataset.Test.Shards]
}

// testImage returns a link's test image and its class, from the contents of its [Shard].
func testImage(v link.Values, lib *lab.Library) (image []uint8, class string, err error) {
	set, err := dataset.ReadShards(v.Text("data"), dataset.Test, dataset.Test.ShardSize,
		func(string) (io.ReadCloser, error) { return lib.Open(Shard(v)) })
	if err != nil {
		return nil, "", err
	}
	i := v.Int("image") / dataset.Test.Shards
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
		answers.Add(r.Name, r.Classes()[model.Best(s)])
		for c, class := range r.Classes() {
			scores.Add(r.Name, class, s[c])
		}
		if !r.own {
			votes = append(votes, model.Answer{Model: r.Classifier, Scores: s})
		}
	}
	doubt := map[model.Doubt]string{model.Sure: "sure", model.Close: "close", model.Disagree: "disagree"}[model.Unsure(votes...)]
	return table.Of(answers, scores, verdictTable.New().Add(doubt, truth)).With("image", slices.Clone(image))
}
