package ui

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/shelf"
)

// The place where the visitor's network is shown.
const networkChapter, networkFigure = "network", "own"

func hasSuffix(f act.File, suffixes ...string) bool {
	return slices.Contains(suffixes, path.Ext(strings.TrimSuffix(strings.ToLower(f.Name), ".gz")))
}

// isNetwork reports whether a file is, by its name, a network. Those that cannot be read are among them, so that the figure says why.
func isNetwork(f act.File) bool {
	return hasSuffix(f, ".onnx", ".pt", ".pth", ".ckpt", ".pkl", ".pickle", ".joblib", ".h5", ".keras")
}

func isTable(f act.File) bool { return hasSuffix(f, ".csv", ".tsv", ".txt") }

func (s *State) showsOwnNetwork() bool {
	return s.Link.Spec.Name == networkChapter && figure.Index(s.figures(), networkFigure) >= 0
}

// showNetwork takes the visitor to a network, with the first table among some other files.
// A table that was given before any network waits for the first.
func (s *State) showNetwork(file act.File, others []act.File) {
	if s.locals[link.LocalNetwork] != nil {
		delete(s.locals, link.LocalInputs)
	}
	if i := slices.IndexFunc(others, isTable); i >= 0 {
		s.locals[link.LocalInputs], others = []act.File{others[i]}, slices.Concat(others[:i], others[i+1:])
	}
	file.Version = strconv.Itoa(s.nextID())
	s.locals[link.LocalNetwork] = []act.File{file}

	l := s.Link
	if !s.showsOwnNetwork() {
		spec := slices.IndexFunc(s.catalog.Specs, func(spec link.Spec) bool { return spec.Name == networkChapter })
		l, _ = s.wayTo(s.catalog.Specs[spec]).With("figure", networkFigure)
	} else if l.Values.Text("view") == "page" {
		s.do(act.ScrollTo{ID: "panel-" + s.chapter().ID(networkFigure)})
	}
	s.change(afresh(l, link.LocalNetwork), nil)
	s.do(Fold{s.chapter().ID(networkFigure), true})
	if len(others) > 0 {
		s.do(act.Tell("shelf.network.one_at_a_time", "file", others[0].Name))
	}
}

// showKept shows a network of the shelf.
type showKept struct{ Name string }

func (e showKept) apply(s *State) {
	delete(s.locals, link.LocalInputs)
	s.showNetwork(s.shelf.Network(e.Name), nil)
}

// trainedNetwork returns the file of the network that a figure's finished run has made, if any.
func (s *State) trainedNetwork(f figure.Figure) shelf.KeepNetwork {
	j := s.jobs[s.key(f.Studies[0])]
	for blob, contents := range j.shown.result.Blobs {
		if name, ok := strings.CutPrefix(blob, link.TrainedNetwork); ok && j.shown.done {
			return shelf.KeepNetwork{Name: name, Contents: contents}
		}
	}
	return shelf.KeepNetwork{}
}

// useTrained does something with that network.
type useTrained struct {
	Figure string
	Use    use
}

type use int

const (
	keeping use = iota
	saving
	showing
)

func (e useTrained) apply(s *State) {
	n := s.trainedNetwork(s.chapter().Figure(e.Figure))
	switch {
	case n.Contents == nil: // it has moved on since the button was drawn
	case e.Use == keeping:
		s.do(n)
	case e.Use == saving:
		s.do(act.Save{Name: n.Name + shelf.ModelSuffix, Contents: n.Contents})
	default:
		delete(s.locals, link.LocalInputs)
		s.showNetwork(act.File{Name: n.Name, Size: int64(len(n.Contents)), Contents: n.Contents}, nil)
	}
}
