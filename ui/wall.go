package ui

import (
	"example.com/polylab/core/table"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
)

// NoWall says that the wall cannot be drawn in this browser. The rest of its figure still works.
type NoWall struct{}

func (NoWall) apply(s *State) { s.noWall = true }

// advanceWall gets the wall's program while its figure is in view. A wall that failed is tried again on the next visit.
func (s *State) advanceWall() {
	if s.shows(figure.Wall) {
		s.fetch(WallProgram)
	} else {
		s.noWall = false
	}
}

// Scene returns what the wall in view should show, with a version that is 0 if there is nothing.
func (s *State) Scene() (result table.Result, version, tile int) {
	for _, f := range s.figures() {
		if f.Extras&figure.Wall != 0 {
			scene := s.jobs[s.key(f.Studies[0])].shown
			return scene.result, scene.version, s.Link.Values.Int("tile")
		}
	}
	return table.Result{}, 0, 0
}

func (s *State) viewWall(f figure.Figure) *html.Node {
	switch {
	case f.Extras&figure.Wall == 0:
		return nil
	case s.noWall:
		return figure.Warning(s.say("no_wall"))
	case s.Asset(WallProgram) == nil:
		st := s.downloading(s.download([]string{WallProgram}))
		return html.El("div", html.Class("wall"), s.viewStatus(figure.Figure{Name: f.Name}, st))
	}
	return html.El("iframe", html.A("id", "wall"), html.Class("wall"), html.A("title", s.say("wall")), html.A("tabindex", -1),
		html.A("src", s.catalog.Assets["page/wall"].URL))
}
