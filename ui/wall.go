package ui

import (
	"slices"

	"example.com/polylab/core/lab/link"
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

// ZoomWall moves the number of tiles by some stops of its slider.
type ZoomWall struct{ Steps int }

func (e ZoomWall) apply(s *State) {
	p, err := s.Link.Spec.Param("tiles")
	if err != nil { // the visitor has left the chapter
		return
	}
	stop, exact := slices.BinarySearch(p.Stops, s.Link.Values.Float(p.Name))
	if !exact && e.Steps > 0 {
		stop--
	}
	stop = min(max(stop+e.Steps, 0), len(p.Stops)-1)
	s.change(s.Link.With(p.Name, link.Number(p.Stops[stop])))
}

// WallView says how the wall in view shows which version of its result. That is 0 if there is none.
type WallView struct {
	Version, Tile int
	Differ        bool
}

// Scene returns what the wall in view should show.
func (s *State) Scene() (WallView, table.Result) {
	for _, f := range s.figures() {
		if f.Extras&figure.Wall != 0 {
			shown := s.jobs[s.key(f.Studies[0])].shown
			return WallView{shown.version, s.Link.Values.Int("tile"), s.Link.Values.On("differ")}, shown.result
		}
	}
	return WallView{}, table.Result{}
}

// PackScene encodes a result for the wall's program.
func PackScene(result table.Result) []byte { return wall.Pack(result, figure.ModelStyle).Encode() }

// viewWall returns the wall's frame, under a sign that stays until there is something on it.
func (s *State) viewWall(f figure.Figure, st status) *html.Node {
	if f.Extras&figure.Wall == 0 {
		return nil
	}
	if s.wall == wallFailed {
		return figure.Warning(s.say("no_wall"))
	}
	view, _ := s.Scene()
	var frame, sign *html.Node
	if s.Asset(act.WallProgram) != nil {
		frame = html.El("iframe", html.A("id", "wall"), html.Class("wall"), html.A("title", s.say("wall")), html.A("tabindex", -1),
			html.A("src", s.catalog.Assets["page/wall"].URL))
	}
	if frame == nil {
		sign = s.viewStatus(figure.Figure{Name: f.Name}, s.downloading(s.assets.download([]string{act.WallProgram})))
	} else if s.wall == wallStarting || view.Version == 0 && st.state == "running" {
		sign = html.El("div", html.Class("status"), html.El("progress", html.A("aria-label", s.say("progress"))), html.El("span", s.say("wall_starting")))
	}
	if frame == nil {
		frame = html.El("div", html.Class("wall"))
	}
	return html.El("div", html.Class("hoarding"), frame, html.El("div", html.Class("sign"), html.Flag("hidden", sign == nil), sign))
}
