package ui

import (
	"slices"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/figure"
)

// Fold says that a folded figure, named by its element's id, was opened or closed.
type Fold struct {
	Figure string
	Open   bool
}

func (e Fold) apply(s *State) {
	s.openedFolds = slices.DeleteFunc(slices.Clone(s.openedFolds), func(id string) bool { return id == e.Figure })
	if e.Open {
		s.openedFolds = append(s.openedFolds, e.Figure)
	}
}

// foldedAway reports whether a figure of the chapter is out of sight, so that nothing of it is computed.
func (s *State) foldedAway(f figure.Figure) bool {
	return f.Folded && s.Link.Values.Text("view") == "page" && !slices.Contains(s.openedFolds, s.chapter().ID(f.Name))
}

// openFolds opens the figures that the link is about: the one that it names, and
// those with a setting that it changes and that no unfolded figure has.
func (s *State) openFolds() {
	c, defaults := s.chapter(), s.Link.Spec.Defaults()
	var inSight []string
	for _, f := range c.Figures {
		if !f.Folded {
			inSight = append(inSight, settings(f, s.Link.Spec)...)
		}
	}
	compared, _ := s.Link.Values.Compared()
	hiddenChange := func(name string) bool {
		return (s.Link.Values[name] != defaults.Values[name] || name == compared) && !slices.Contains(inSight, name)
	}
	for _, f := range c.Figures {
		if f.Name == s.Link.Values.Text("figure") || slices.ContainsFunc(settings(f, s.Link.Spec), hiddenChange) {
			s.do(Fold{c.ID(f.Name), true})
		}
	}
}

// settings names the parameters on which a figure depends.
func settings(f figure.Figure, spec link.Spec) (names []string) {
	for _, study := range f.Studies {
		names = append(names, spec.Uses[study]...)
	}
	return names
}
