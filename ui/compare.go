package ui

import (
	"slices"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
)

// compares reports whether a study of the chapter is run several times. The wall has room for one run.
func (s *State) compares(study string) bool {
	if !s.Link.Values.Compares() {
		return false
	}
	onWall := func(f figure.Figure) bool { return f.Extras&figure.Wall != 0 && slices.Contains(f.Studies, study) }
	return s.Link.Values.Among(s.Link.Spec.Uses[study]).Compares() && !slices.ContainsFunc(s.chapter().Figures, onWall)
}

// linkFor returns the link with as much of its comparison as a figure shows.
func (s *State) linkFor(f figure.Figure) link.Link {
	l := s.Link
	if slices.ContainsFunc(f.Studies, s.compares) {
		l.Values = l.Values.Among(settings(f, l.Spec))
	} else if l.Values.Compares() {
		l.Values = l.Values.Plain()
	}
	return l
}

// request returns the link that a study is planned for, and those of its values on which the result depends.
func (s *State) request(study string) (link.Link, link.Values) {
	l, uses := s.Link, s.Link.Spec.Uses[study]
	if s.compares(study) {
		return l, l.Values.Only(append([]string{"compare", "seeds"}, uses...))
	}
	if l.Values.Compares() {
		l.Values = l.Values.Plain()
	}
	return l, l.Values.Only(uses)
}

// replaced reports whether planned comparisons stand for all that a live figure's own worker would answer.
func (s *State) replaced(live *figure.Live) bool {
	plain := func(study string) bool { return !s.compares(study) }
	return live.Program != "" && live.Experiment == s.Link.Spec.Name && !slices.ContainsFunc(live.Studies, plain)
}

// uncompared says why a figure shows one run although the link asks for several, or else nothing.
func (s *State) uncompared(f figure.Figure) string {
	switch {
	case !s.Link.Values.Compares() || f.Studies == nil || slices.ContainsFunc(f.Studies, s.compares):
		return ""
	case s.Link.Values.Among(settings(f, s.Link.Spec)).Compares():
		return s.say("compare.one_run")
	}
	return s.say("compare.unaffected")
}

// viewFindings folds away the sentence of each value of a comparison.
func (s *State) viewFindings(findings []figure.Finding) *html.Node {
	var items []*html.Node
	for _, finding := range findings {
		items = append(items, html.El("dt", finding.Label), html.El("dd", finding.Sentence))
	}
	return html.If(items != nil, html.El("details", html.Class("findings"), html.El("summary", s.say("compare.findings")), html.El("dl", items)))
}
