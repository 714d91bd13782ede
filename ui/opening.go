package ui

import (
	"slices"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
)

// viewOpening returns the place for the builder's drawing of a figure, if that is what the figure will come to and it has nothing yet.
// See public/js/opening.js.
func (s *State) viewOpening(f figure.Figure, st status, result *html.Node) *html.Node {
	usual, view := s.Link.Spec.Defaults().Values, s.Link.Values.Text("view")
	changed := func(p link.Param) bool {
		return s.Link.Values[p.Name] != usual[p.Name] && !slices.Contains([]string{"figure", "view", "hide"}, p.Name)
	}
	_, awaited := result.Attr("data-awaited")
	if !awaited || st.state == "failed" || view != "page" && view != "embed" || len(s.locals[link.LocalFiles]) > 0 ||
		f.Name != s.chapter().Opening(usual).Name || slices.ContainsFunc(s.Link.Spec.Params, changed) {
		return html.El("div")
	}
	return html.El("opening-figure")
}
