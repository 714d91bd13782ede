package ui

import (
	"maps"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
)

// viewOpening returns the place for the builder's drawing of a figure, if that is what the figure will come to and it has nothing yet.
// See public/js/opening.js.
func (s *State) viewOpening(f figure.Figure, st status, result *html.Node) *html.Node {
	usual, view := s.Link.Spec.Defaults().Values, s.Link.Values.Text("view")
	asked, _ := s.Link.Apply("figure=&view=page&hide=")
	_, awaited := result.Attr("data-awaited")
	over := st.state == "failed" || st.state == "done" || st.button != "" && !s.waits(f)
	if !awaited || over || view != "page" && view != "embed" || len(s.locals[link.LocalFiles]) > 0 ||
		f.Name != s.chapter().Opening(usual).Name || !maps.Equal(asked.Values, usual) {
		return html.El("div")
	}
	return html.El("opening-figure")
}
