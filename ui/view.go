package ui

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/internal/fault"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/classroom"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
)

// Region is an element of the page's HTML that the state fills in.
type Region struct {
	ID string
	// Draw returns its attributes and contents. If it never gives contents, the HTML's own stay.
	Draw func() *html.Node
}

// Regions returns every region, to be drawn one at a time so that no task of the browser's is long.
// A figure calls pause between the steps of its drawing, for the same reason.
func (s *State) Regions(memo html.Memo, pause func()) []Region {
	attrs := func(id string, attrs ...html.Attr) Region {
		return Region{id, func() *html.Node { return html.El("div", attrs) }}
	}
	v, inView := s.catalog.Book.In(), s.figures()
	regions := []Region{
		attrs("root", html.A("data-chapter", s.Link.Spec.Name), html.A("data-view", s.Link.Values.Text("view")), s.lessonAttr()),
		{"notices", func() *html.Node { return s.notices.view(v) }},
		{"toolbar", func() *html.Node { return s.room.ViewToolbar(v, s.stage(), slices.ContainsFunc(inView, s.pinned)) }},
		{"share", func() *html.Node { return s.room.ViewShare(v, s.stage(), s.site()) }},
		{"offline", func() *html.Node { return s.offline.view(v) }},
	}
	regions = append(regions, s.lessonRegions()...)
	for i, c := range s.chapters {
		current := c.Name == s.Link.Spec.Name
		regions = append(regions, Region{"nav-" + c.Name, func() *html.Node {
			return memo.One("nav-"+c.Name, fmt.Sprint(s.visits), func() *html.Node { return s.viewNavLink(s.catalog.Specs[i], current) })
		}})
		for _, f := range c.Figures {
			id, live := c.ID(f.Name), current && figure.Index(inView, f.Name) >= 0
			listed := current && figure.Index(c.InView(s.Link.Values), f.Name) >= 0
			regions = append(regions, attrs("panel-"+id, html.Flag("hidden", current && !listed), html.Flag("open", f.Folded && live)))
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
	if _, visited := s.left[spec.Name]; visited || current || s.Link.Values.Hides("all") {
		if l := s.wayTo(spec); !maps.Equal(l.Values, spec.Defaults().Values) {
			target = l.String()
		}
	}
	return html.El("a", html.A("href", "#"+target), html.A("aria-current", map[bool]string{true: "page", false: "false"}[current]))
}

// Title returns the name of the browser's tab.
func (s *State) Title() string {
	return s.say("tab", "chapter", cmp.Or(s.desk.Title(s.Link, s.catalog.Book.In()), s.catalog.Book.In(s.Link.Spec.Name).Say("name")))
}

// chartWidth is the width at which charts are laid out. The presenter's are then enlarged, text and all.
func (s *State) chartWidth() float64 {
	if s.onWideSlide() {
		return min(s.width/1.25, 1000)
	}
	return s.width
}

// results identifies what a figure's studies have to show.
func (s *State) results(f figure.Figure) (key string) {
	for _, study := range f.Studies {
		j := s.jobs[s.key(study)]
		key += fmt.Sprint(" ", j.id, j.shown.version)
	}
	return key
}

func (s *State) viewFigure(f figure.Figure, memo html.Memo, pause func()) *html.Node {
	st, id, v := s.status(f), s.chapter().ID(f.Name), s.voice(f.Name)
	results := s.results(f)
	key := fmt.Sprint(s.chartWidth(), s.visits, s.pins[id].version, s.unfolded[id], s.draft, results)
	if f.Live != nil {
		key += s.conversation(f.Live).state.Look()
	}
	drawn := memo.Keep(id, key, func() []*html.Node { return s.viewResult(f, pause) })
	pause()
	_, stale := drawn[0].Attr("data-stale")
	controls := memo.One(id+" controls", fmt.Sprint(s.visits), func() *html.Node { return viewControls(f, s.linkFor(f), v) })
	covered := s.room.Covered(s.Link, f.Name)
	cover := html.El("div", html.Class("cover"), html.El("p", cmp.Or(s.desk.Place(s.Link).Question, v.Say("ask"))),
		html.Button(s.say("reveal"), classroom.Reveal{Figure: f.Name}, html.Class("primary")))
	extras := html.El("div", html.Class("extras"), html.Flag("data-stale", stale), html.Flag("data-void", st.state == "failed"), s.viewWall(f, st))
	return html.El("figure", html.A("data-state", st.state), html.Flag("data-covered", covered),
		html.El("div", s.viewInputs(f, memo)), controls, html.El("div", s.viewChosen(f)), s.viewStatus(f, st),
		html.El("div", html.Class("stage"), extras, s.viewOpening(f, st, drawn[0]), drawn[0], drawn[1], html.If(covered, cover)),
		s.viewBelongings(f, results, memo), drawn[2])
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
		if view, comparison = s.draw(f, c); len(view.Charts) > 0 && (!s.readsAloud(f) || comparison != "" || c.Compared != nil) {
			drawn = chart.Draw(s.chartWidth(), c.Say("title"), pause, view.Charts...)
		}
	})
	if err != nil {
		view = figure.View{Below: figure.Warning(c.Fault(err))}
	}
	note := strings.TrimSpace(comparison + " " + view.Note + s.uncompared(f))
	filled := len(c.Tables) > 0 || c.Compared != nil
	awaited := !filled && view.Sentence == "" && err == nil
	speak := map[bool]string{true: "polite", false: "off"}[c.Done]
	return []*html.Node{
		html.El("div", html.Class("result"), html.Flag("data-stale", stale), html.Flag("data-filled", filled), html.Flag("data-awaited", awaited),
			html.Flag("data-compared", c.Compared != nil), html.El("div", view.Above), html.El("div", drawn), html.El("div", view.Below)),
		html.El("div", html.Class("caption"), html.Flag("data-stale", stale), html.El("p", html.Class("sentence"), html.A("aria-live", speak), view.Sentence),
			html.If(note != "", html.El("p", html.Class("note"), note)), s.viewFindings(view.Findings)),
		s.viewTools(f, c),
	}
}
