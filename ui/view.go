package ui

import (
	"fmt"
	"maps"
	"slices"

	"example.com/polylab/core/fault"
	"example.com/polylab/core/link"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
)

// Region is an element of the page's HTML that the state fills in.
type Region struct {
	ID string
	// Draw returns its attributes and contents. If it never gives contents, the HTML's own stay.
	Draw func() *html.Node
}

// Memo keeps drawn figures for as long as what they show stays the same.
type Memo map[string]remembered

type remembered struct {
	key   string
	nodes []*html.Node
}

func (m Memo) keep(id, key string, draw func() []*html.Node) []*html.Node {
	if m[id].key != key {
		m[id] = remembered{key, draw()}
	}
	return m[id].nodes
}

// Regions returns every region, to be drawn one at a time so that no task of the browser's is long.
// A figure calls pause between the steps of its drawing, for the same reason.
func (s *State) Regions(memo Memo, pause func()) []Region {
	attrs := func(id string, attrs ...html.Attr) Region {
		return Region{id, func() *html.Node { return html.El("div", attrs) }}
	}
	regions := []Region{
		attrs("root", html.A("data-chapter", s.Link.Spec.Name), html.A("data-view", s.Link.Values.Text("view"))),
		{"notices", s.viewNotices}, {"toolbar", s.viewToolbar}, {"share", s.viewShare}, {"offline", s.viewOffline},
	}
	inView := s.figures()
	for i, c := range s.chapters {
		current := c.Name == s.Link.Spec.Name
		regions = append(regions, Region{"nav-" + c.Name, func() *html.Node {
			return memo.keep("nav-"+c.Name, fmt.Sprint(s.visits), func() []*html.Node { return []*html.Node{s.viewNavLink(s.catalog.Specs[i], current)} })[0]
		}})
		for _, f := range c.Figures {
			id, live := c.Name+"-"+f.Name, current && slices.ContainsFunc(inView, named(f.Name))
			regions = append(regions, attrs("panel-"+id, html.Flag("hidden", current && !live)))
			if live {
				regions = append(regions, Region{id, func() *html.Node { return s.viewFigure(f, memo, pause) }})
			} else {
				regions = append(regions, attrs(id, html.A("data-state", "idle")))
			}
		}
	}
	return regions
}

func (s *State) viewNavLink(spec link.Spec, current bool) *html.Node {
	target := spec.Name
	if _, visited := s.left[spec.Name]; visited || current || s.hidden("all") {
		if l := s.wayTo(spec); !maps.Equal(l.Values, spec.Defaults().Values) {
			target = l.String()
		}
	}
	return html.El("a", html.A("href", "#"+target), html.A("aria-current", map[bool]string{true: "page", false: "false"}[current]))
}

// Title returns the name of the browser's tab.
func (s *State) Title() string { return s.say("tab", "chapter", s.voice("").Say("name")) }

// chartWidth is the width at which charts are laid out. The presenter's are then enlarged, text and all.
func (s *State) chartWidth() float64 {
	if s.Presenting() && s.width > 700 {
		return min(s.width/1.25, 1000)
	}
	return s.width
}

func (s *State) viewFigure(f figure.Figure, memo Memo, pause func()) *html.Node {
	st, id := s.status(f), s.id(f.Name)
	key := fmt.Sprint(s.chartWidth(), s.visits, s.class.pins[id].version, s.unfolded[id])
	for _, study := range f.Studies {
		j := s.jobs[s.key(study)]
		key += fmt.Sprint(" ", j.id, j.shown.version)
	}
	drawn := memo.keep(id, key, func() []*html.Node { return s.viewResult(f, pause) })
	pause()
	_, stale := drawn[0].Attr("data-stale")
	controls := memo.keep(id+" controls", fmt.Sprint(s.visits), func() []*html.Node { return []*html.Node{s.viewControls(f)} })
	cover := html.El("div", html.Class("cover"), html.El("p", s.voice(f.Name).Or("ask", s.say("ask"))),
		button(s.say("reveal"), "reveal", f.Name, html.Class("primary")))
	return html.El("figure", html.A("data-state", st.state), html.Flag("data-covered", s.covered(f)),
		html.El("div", s.viewInputs(f, memo)), controls, s.viewStatus(f, st),
		html.El("div", html.Class("stage"), html.El("div", html.Class("extras"), html.Flag("data-stale", stale), html.Flag("data-void", st.state == "failed"), s.viewWall(f)), drawn[0], drawn[1], html.If(s.covered(f), cover)),
		html.El("div", s.viewBelongings(f, memo)), drawn[2])
}

// guard runs a figure's own code, whose fault must not take the page with it.
func guard(draw func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fault.Errorf("internal error: %v", cause)
		}
	}()
	draw()
	return nil
}

// viewResult returns a figure's charts, its sentence and its tools.
func (s *State) viewResult(f figure.Figure, pause func()) []*html.Node {
	c, stale := s.context(f)
	var view figure.View
	var drawn *html.Node
	var comparison string
	err := guard(func() {
		// The pad shows its own answers; its charts are for comparing and exporting.
		if view, comparison = s.draw(f, c); len(view.Charts) > 0 && (!s.answersOn(f) || comparison != "") {
			drawn = chart.Draw(s.chartWidth(), c.Say("title"), pause, view.Charts...)
		}
	})
	if err != nil {
		view = figure.View{Below: figure.Warning(c.Fault(err))}
	}
	speak := map[bool]string{true: "polite", false: "off"}[c.Done]
	return []*html.Node{
		html.El("div", html.Class("result"), html.Flag("data-stale", stale), html.Flag("data-filled", len(c.Tables) > 0),
			html.El("div", view.Above), html.El("div", drawn), html.El("div", view.Below)),
		html.El("div", html.Class("caption"), html.Flag("data-stale", stale), html.El("p", html.Class("sentence"), html.A("aria-live", speak), view.Sentence),
			html.If(comparison != "", html.El("p", html.Class("note"), comparison))),
		s.viewTools(f, c),
	}
}
