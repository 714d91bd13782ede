package ui

import (
	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/wall"
)

// wallPhase is how far the wall in view has come.
type wallPhase int

const (
	wallStarting wallPhase = iota
	wallReady
	wallFailed
)

// WallReady says that the wall's program has started.
type WallReady struct{}

func (WallReady) apply(s *State) { s.wall = wallReady }

// NoWall says that the wall cannot be drawn in this browser. The rest of its figure still works.
type NoWall struct{}

func (NoWall) apply(s *State) { s.wall = wallFailed }

// advanceWall gets the wall's program while its figure is in view. A wall that failed is tried again on the next visit.
func (s *State) advanceWall() {
	if s.shows(figure.Wall) {
		s.fetch(act.WallProgram)
	} else {
		s.wall = wallStarting
	}
}

// Scene returns what the wall in view should show, with a version that is 0 if there is nothing.
func (s *State) Scene() (result table.Result, version, tile int) {
	for _, f := range s.figures() {
		if f.Extras&figure.Wall != 0 {
			scene := s.jobs[s.key(f.Studies[0])].shown
			return wall.Pack(scene.result, figure.ModelStyle), scene.version, s.Link.Values.Int("tile")
		}
	}
	return table.Result{}, 0, 0
}

// viewWall returns the wall's frame, under a sign that stays until there is something on it.
func (s *State) viewWall(f figure.Figure, st status) *html.Node {
	if f.Extras&figure.Wall == 0 {
		return nil
	}
	if s.wall == wallFailed {
		return figure.Warning(s.say("no_wall"))
	}
	_, version, _ := s.Scene()
	var frame, sign *html.Node
	if s.Asset(act.WallProgram) != nil {
		frame = html.El("iframe", html.A("id", "wall"), html.Class("wall"), html.A("title", s.say("wall")), html.A("tabindex", -1),
			html.A("src", s.catalog.Assets["page/wall"].URL))
	}
	if frame == nil {
		sign = s.viewStatus(figure.Figure{Name: f.Name}, s.downloading(s.assets.download([]string{act.WallProgram})))
	} else if s.wall == wallStarting || version == 0 && st.state == "running" {
		sign = html.El("div", html.Class("status"), html.El("progress", html.A("aria-label", s.say("progress"))), html.El("span", s.say("wall_starting")))
	}
	if frame == nil {
		frame = html.El("div", html.Class("wall"))
	}
	return html.El("div", html.Class("hoarding"), frame, html.El("div", html.Class("sign"), html.Flag("hidden", sign == nil), sign))
}
