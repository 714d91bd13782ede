package ui

import (
	"maps"
	"slices"
	"strings"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/shelf"
)

// trained returns the models that a job's finished run has made, as events that would keep them.
func (j job) trained() (models []shelf.Keep) {
	for _, blob := range slices.Sorted(maps.Keys(j.shown.result.Blobs)) {
		if name, ok := strings.CutPrefix(blob, link.LocalModel+"/"); ok && j.shown.done {
			models = append(models, shelf.Keep{Name: name, Contents: j.shown.result.Blobs[blob]})
		}
	}
	return models
}

// keep puts a study's models on the shelf. One that its figure trains alone is
// "your model" if the visitor has none; of several, none comes before another.
type keep struct{ Study string }

func (e keep) apply(s *State) {
	models := s.jobs[s.key(e.Study)].trained()
	rivals := slices.ContainsFunc(s.chapter().Figures, func(f figure.Figure) bool {
		needed := func(study string) bool { return study != e.Study && s.jobs[s.key(study)].phase != needless }
		return slices.Contains(f.Studies, e.Study) && slices.ContainsFunc(f.Studies, needed)
	})
	for _, m := range models {
		m.Adopt = !rivals && len(models) == 1
		s.do(m)
		// Pictures are labelled in the page to be tried at once.
		if s.shows(figure.Album) && s.opened(s.album.learnt) {
			s.do(shelf.Choose{Name: s.shelf.NameOf(m.Contents)})
		}
	}
}

// viewTrained says of each model that a figure has trained whether it is kept, and where it can be used.
func (s *State) viewTrained(f figure.Figure) *html.Node {
	var rows []*html.Node
	if f.Live != nil && !s.replaced(f.Live) { // what trains live is a network
		events := shelf.NetworkEvents{Keep: useTrained{f.Name, keeping}, Save: useTrained{f.Name, saving}, Show: useTrained{f.Name, showing}}
		rows = append(rows, s.shelf.ViewTrainedNetwork(s.catalog.Book.In(), s.trainedNetwork(f).Contents, events))
	}
	for _, study := range f.Studies {
		for _, m := range s.jobs[s.key(study)].trained() {
			rows = append(rows, s.shelf.ViewTrained(s.catalog.Book.In(), m.Contents, keep{study}))
		}
	}
	return html.El("div", html.Class("trained"), rows)
}
