package chapters

import (
	"math"
	"slices"
	"strings"

	"example.com/polylab/core/experiments/network/sandbox"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/internal/contour"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/player"
	"example.com/polylab/ui/words"
)

// networkScene is the sandbox at one moment.
type networkScene struct {
	figure.Context
	player  player.Player
	summary *table.Table
	maps    map[string]networkMap
}

// networkMap is the paths of one map, by part.
type networkMap struct {
	outlines, shades []chart.Shade
	dots             []chart.Spots
}

func newNetworkScene(c figure.Context) networkScene {
	s := networkScene{Context: c, summary: c.Table("summary"), maps: map[string]networkMap{}}
	s.player, _ = c.State.(player.Player)
	t := c.Table("maps")
	parts, classes, paths := t.Texts("part"), t.Numbers("class"), t.Texts("path")
	for i, name := range t.Texts("map") {
		m, style := s.maps[name], chart.Nth(int(classes[i]))
		switch parts[i] {
		case "outline":
			m.outlines = append(m.outlines, chart.Shade{Path: paths[i], Color: style.Color})
		case "shade":
			m.shades = append(m.shades, chart.Shade{Path: paths[i], Color: style.Color})
		default:
			style.Thin = name == "test"
			m.dots = append(m.dots, chart.Spots{Path: paths[i], Style: style})
		}
		s.maps[name] = m
	}
	return s
}

// number returns one about the frame, or NaN if there is none.
func (s networkScene) number(column string) float64 {
	if s.summary.Len() == 0 {
		return math.NaN()
	}
	return s.summary.Numbers(column)[0]
}

func (s networkScene) count(column string) int {
	if s.summary.Len() == 0 {
		return 0
	}
	return int(s.number(column))
}

func (s networkScene) regresses() bool { return s.number("classes") == 0 }

func (s networkScene) painted() bool { return s.Live.Text("data") == sandbox.Painted }

func (s networkScene) shows(what string) bool { return slices.Contains(s.Live.Texts("show"), what) }

// exact reports whether the twin is the network multiplied out.
func (s networkScene) exact() bool { return s.number("own_degree") <= s.Values.Float("degree") }

// latest returns the network's loss or accuracy now: on the test points or, with none, on the training points.
func (s networkScene) latest(measure string) float64 {
	curves, split := s.Table("curves"), "test_"
	if s.count("test_points") == 0 {
		split = "train_"
	}
	return curves.Numbers(split + measure)[curves.Len()-1]
}

func networkDrawSandbox(c figure.Context) figure.View {
	s := newNetworkScene(c)
	network, twin, direct := s.field("network"), s.field("twin"), s.field("direct")
	twin.Title, twin.Rival = c.Say("twin", "degree", c.Values.Int("degree")), network.Boundary
	twin.Boundary, twin.Rival = twin.Rival, twin.Boundary
	network.Title, direct.Title = c.Say("network"), c.Say("direct")
	direct.Boundary, direct.Rival = "", direct.Boundary
	if s.painted() {
		network.Paint, network.Least, network.Spots = player.Paint{}, 230, networkSpots(s.player.Points(c.Live))
		network.Nib = chart.Nib{Name: c.Say("nib"), At: s.player.Nib, Event: player.Nudge{}}
	}
	if s.summary.Len() > 0 {
		network.Caption, direct.Caption = s.score(s.latest("accuracy"), s.latest("loss")), s.score(s.number("direct_accuracy"), s.number("direct_error"))
		twin.Caption = c.Say("agrees", "agreement", words.Percent(s.number("agreement"), 1))
		if s.regresses() {
			twin.Caption = c.Say("differs", "error", s.number("error"))
		}
	}
	tally := chart.Tally{Title: c.Say("tally"), Piles: [2]chart.Pile{
		{Count: s.count("weights"), Name: c.Say("weights"), Color: chart.Muted}, {Count: s.count("monomials"), Name: c.Say("coefficients"), Color: chart.Purple},
	}}
	view := figure.View{Charts: figure.Charts(s.diagram(), network, twin, chart.Break{}, s.curves(), tally, direct), Sentence: s.sentence()}
	switch {
	case c.Halved:
		view.Charts = figure.Charts(network, twin)
	case s.painted():
		view.Charts = figure.Charts(network, twin, s.diagram(), chart.Break{}, s.curves(), tally, direct) // on a phone the map stays by the brushes
	}
	if c.Live.Text("view") == "present" && !c.Halved {
		curves := s.curves()
		curves.Title, curves.Y.Label, curves.X.Label, curves.Height = "", curves.Title, "", 130
		view.Charts = figure.Charts(chart.Beside{Left: s.diagram(), Right: figure.Charts(network, twin, chart.Break{}, curves)})
	}
	if c.State != nil {
		view.Above, view.Below = s.console(), s.formula()
	}
	return view
}

// field returns one of the large maps. The twin's and the direct fit's boundaries are dashed, as a polynomial's.
func (s networkScene) field(name string) chart.Field {
	m := s.maps[name]
	f := chart.Field{Caption: " ", Shades: slices.Concat(m.outlines, m.shades), Spots: s.maps["train"].dots}
	if s.shows("sharp") {
		f.Shades = slices.Repeat(m.outlines, 3)
	}
	if s.shows("test") {
		f.Spots = slices.Concat(s.maps["test"].dots, f.Spots)
	}
	if name == "twin" {
		f.Spots = nil // it has seen the network, and no point
	}
	// The last class's boundary is made of the others'.
	for i := 0; i < len(m.outlines)-1; i++ {
		f.Boundary += m.outlines[i].Path
	}
	return f
}

func networkSpots(points []sandbox.Point) (spots []chart.Spots) {
	var paths [sandbox.MostClasses][]byte
	for _, p := range points {
		paths[int(p.Label)] = contour.AppendDot(paths[int(p.Label)], p.X1, p.X2)
	}
	for class, path := range paths {
		spots = append(spots, chart.Spots{Path: string(path), Style: chart.Nth(class)})
	}
	return spots
}

func (s networkScene) score(accuracy, loss float64) string {
	switch {
	case s.regresses():
		return s.Say("scores_error", "error", loss)
	case s.count("test_points") == 0:
		return s.Say("scores_painted", "accuracy", words.Percent(accuracy, 1))
	}
	return s.Say("scores", "accuracy", words.Percent(accuracy, 1))
}

func (s networkScene) curves() chart.Plot {
	t := s.Table("curves")
	steps := t.Numbers("step")
	last := max(s.Live.Float("steps"), 10)
	for s.number("step") > last {
		last *= 2
	}
	plot := chart.Plot{
		Title: s.Say("curves"), Low: true, Moving: !s.Done,
		X: chart.Axis{Label: s.Say("step"), Min: 0, Max: last, Whole: true}, Y: chart.Axis{Label: s.Say("loss"), Log: true, Min: 0.01, Max: 2},
		Series: []chart.Series{{Label: s.Say("train"), Style: chart.Style{Color: chart.Muted, Dashed: true}, X: steps, Y: t.Numbers("train_loss")}},
	}
	if s.number("test_points") != 0 {
		plot.Series = append(plot.Series, chart.Series{Label: s.Say("test"), Style: chart.Style{Color: chart.Ink}, X: steps, Y: t.Numbers("test_loss")})
	}
	return plot
}

func (s networkScene) sentence() string {
	if s.summary.Len() == 0 {
		return ""
	}
	if s.number("diverged") == 1 {
		return s.Say("diverged", "steps", s.count("step"))
	}
	places := []any{"steps", s.count("step"), "weights", s.count("weights"), "monomials", s.count("monomials"), "degree", s.Values.Int("degree")}
	var learnt, twin string
	switch {
	case s.regresses():
		learnt = s.Say("regressed", append(places, "error", s.latest("loss"))...)
	case s.count("test_points") == 0:
		learnt = s.Say("fitted", append(places, "accuracy", words.Percent(s.latest("accuracy"), 1))...)
	default:
		learnt = s.Say("learnt", append(places, "accuracy", words.Percent(s.latest("accuracy"), 1))...)
	}
	places = append(places, "agreement", words.Percent(s.number("agreement"), 1), "error", s.number("error"))
	switch {
	case s.exact():
		twin = s.Say("exact", append(places, "own", s.count("own_degree"))...)
	case s.regresses():
		twin = s.Say("near", places...)
	case s.count("test_points") == 0:
		twin = s.Say("same_square", places...)
	case s.number("agreement") >= networkAgreed:
		twin = s.Say("same", places...)
	default:
		twin = s.Say("short", places...)
	}
	return learnt + " " + twin
}

var networkPowers = strings.NewReplacer("x1", "x₁", "x2", "x₂", "*", "", "^", "", "0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")

// formula writes out the first output's twin, as far as a frame gives it.
func (s networkScene) formula() *html.Node {
	terms, phrase := s.Table("leading").Where("output", 1), "formula"
	if s.exact() {
		phrase = "formula_exact"
	}
	var names []string
	for _, name := range terms.Texts("term") {
		names = append(names, strings.TrimPrefix(networkPowers.Replace(name), "¹"))
	}
	text := words.Polynomial(terms.Numbers("coefficient"), names)
	if rest := s.count("monomials") - terms.Len(); rest > 0 && terms.Len() >= sandbox.LeadingTerms {
		text += " " + s.Say("more_terms", "count", rest)
	}
	if s.summary.Len() == 0 {
		text = ""
	}
	if s.count("classes") > 2 {
		phrase += "_first"
	}
	return html.El("p", html.Class("formula twin-formula"), html.El("span", html.Class("note"), s.Say(phrase)), html.El("span", text))
}
