package ui

import (
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
)

// draft is the comparison being set up in a figure's panel. As an event it replaces the one there is.
type draft struct {
	// Figure is the id of the figure whose panel is open, or "".
	Figure string
	// Param is the setting to compare, or "" for seeds alone.
	Param, Seeds string
}

func (e draft) apply(s *State) { s.draft = e }

// The panel's two menus, and its button.
type (
	draftParam  draft
	draftSeeds  draft
	submitDraft struct{ Values string }
)

// Fill implements [html.Blank].
func (e draftParam) Fill(in html.Input) any { return draft{e.Figure, in.Text, e.Seeds} }

// Fill implements [html.Blank].
func (e draftSeeds) Fill(in html.Input) any { return draft{e.Figure, e.Param, in.Text} }

// Fill implements [html.Blank].
func (submitDraft) Fill(in html.Input) any { return submitDraft{in.Text} }

func (e submitDraft) apply(s *State) {
	s.catchUp()
	var query string
	if s.draft.Seeds != "1" {
		query = link.Pair("seeds", s.draft.Seeds)
	}
	if s.draft.Param != "" {
		query += "&" + link.Pair("compare", s.draft.Param+":"+e.Values)
	}
	s.change(link.Link{Spec: s.Link.Spec, Values: s.Link.Values.Plain()}.Apply(query))
}

// comparable names the settings that a figure offers to compare, those in view first, and says whether it offers seeds.
func (s *State) comparable(f figure.Figure) (names []string, seeded bool) {
	if f.Extras&figure.Wall != 0 {
		return nil, false
	}
	values, uses := s.Link.Values, settings(f, s.Link.Spec)
	for _, name := range slices.Concat(f.Controls, f.More, uses) {
		idle := f.Idle != nil && slices.Contains(f.Idle(values), name)
		labelled := s.voice(f.Name).Or("param."+name, "") != ""
		if !slices.Contains(uses, name) || slices.Contains(names, name) || values.Hides(name) || idle || !labelled {
			continue
		}
		if name == "seed" {
			seeded = true
		} else {
			names = append(names, name)
		}
	}
	return names, seeded
}

// viewCompare returns the button that opens a figure's panel, and the panel if it is open.
func (s *State) viewCompare(f figure.Figure) (button, panel *html.Node) {
	names, seeded := s.comparable(f)
	if names == nil && !seeded {
		return nil, nil
	}
	id, values := s.chapter().ID(f.Name), s.Link.Values
	if s.draft.Figure == id {
		return html.Button(s.say("compare.open"), draft{}, html.A("aria-expanded", true)), s.viewDraft(f, names, seeded)
	}
	start := draft{Figure: id, Seeds: strconv.Itoa(values.Seeds())}
	if name, _ := values.Compared(); slices.Contains(names, name) {
		start.Param = name
	} else if names != nil && !s.linkFor(f).Values.Compares() {
		start.Param = names[0]
	}
	if seeded && !values.Compares() {
		start.Seeds = "3"
	}
	return html.Button(s.say("compare.open"), start, html.A("aria-expanded", false)), nil
}

func (s *State) viewDraft(f figure.Figure, names []string, seeded bool) *html.Node {
	v, d := s.voice(f.Name), s.draft
	var params, counts []figure.Option
	for _, name := range names {
		params = append(params, figure.Option{Value: name, Label: v.Say("param." + name)})
	}
	if seeded {
		params = append(params, figure.Option{Label: v.Say("compare.only_seeds")})
	}
	for n := 1; n <= link.MostSeeds; n++ {
		counts = append(counts, figure.Option{Value: strconv.Itoa(n), Label: strconv.Itoa(n)})
	}
	form := html.Button(v.Say("compare.start"), submitDraft{}, html.Class("primary"))
	if p, err := s.Link.Spec.Param(d.Param); err == nil {
		name, values := s.Link.Values.Compared()
		if name != p.Name {
			values = figure.Alternatives(p, s.Link.Values.Text(p.Name))
		}
		field := []html.Attr{html.A("value", strings.Join(values, "; ")), html.A("autocomplete", "off"), html.A("autocapitalize", "off")}
		form = html.Form(v.Say("compare.values", "most", link.MostValues), field, v.Say("compare.start"), submitDraft{}, html.Class("primary"))
	}
	return html.El("div", html.Class("controls comparing"), html.A("role", "group"), html.A("aria-label", v.Say("compare.panel")),
		figure.Select(v.Say("compare.setting"), d.Param, params, html.On{Event: draftParam(d)}),
		html.If(seeded, figure.Select(v.Say("compare.seeds"), d.Seeds, counts, html.On{Event: draftSeeds(d)})), form,
		html.Button(v.Say("compare.end_all"), act.Apply{Query: "compare=&seeds="}, html.Flag("disabled", !s.Link.Values.Compares())))
}
