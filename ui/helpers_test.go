//go:build !js

package ui_test

import (
	"encoding/json"
	"strings"
	"sync"
	"testing"

	"example.com/polylab/core/experiments"
	"example.com/polylab/public"
	"example.com/polylab/site/lang"
	"example.com/polylab/ui"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/words"
)

// catalog goes through JSON, as the page's does.
var catalog = sync.OnceValue(func() (c *ui.Catalog) {
	english, err := lang.Load(public.Words, lang.English)
	if err != nil {
		panic(err)
	}
	sent, _ := json.Marshal(ui.Catalog{Specs: experiments.All().Specs(), Book: english.Book, Assets: map[string]ui.AssetFile{"big": {Size: 9e6}, "small": {Size: 1e6}}})
	if err := json.Unmarshal(sent, &c); err != nil {
		panic(err)
	}
	return c
})

// visit drives a state as the browser would, and keeps the effects that the test has not yet taken.
type visit struct {
	*testing.T
	state   ui.State
	effects []ui.Effect
}

func open(t *testing.T, link string) *visit {
	v := &visit{T: t, state: ui.New(catalog())}
	v.follow(link)
	return v
}

func (v *visit) follow(link string) { v.send(ui.Arrived{URL: "http://127.0.0.1:8080/#" + link}) }

func (v *visit) send(events ...any) {
	for _, e := range events {
		var effects []ui.Effect
		v.state, effects = ui.Update(v.state, e)
		v.effects = append(v.effects, effects...)
	}
}

// take removes and returns the effects of one type.
func take[E any](v *visit) (taken []E) {
	var rest []ui.Effect
	for _, effect := range v.effects {
		if e, ok := effect.(E); ok {
			taken = append(taken, e)
		} else {
			rest = append(rest, effect)
		}
	}
	v.effects = rest
	return taken
}

// one is like take, but wants exactly one.
func one[E any](v *visit) E {
	v.Helper()
	taken := take[E](v)
	if len(taken) != 1 {
		v.Fatalf("got %d effects of type %T, want 1", len(taken), taken)
	}
	return taken[0]
}

// deliver completes every download.
func (v *visit) deliver() {
	for fetches := take[ui.Fetch](v); fetches != nil; fetches = take[ui.Fetch](v) {
		for _, f := range fetches {
			v.send(ui.Fetched{Asset: f.Asset, Contents: "handle"})
		}
	}
}

// start takes the one study in view as far as running.
func (v *visit) start(needs ...string) ui.Start {
	v.Helper()
	v.deliver()
	v.send(ui.Planned{ID: one[ui.Plan](v).ID, Needs: needs, Tasks: 1})
	if strings.Contains(v.markup(v.state.Link.Spec.Name+"-"+v.state.Link.Values.Text("figure")), ">Run<") {
		v.send(act.Run{Figure: v.state.Link.Values.Text("figure")})
	}
	v.deliver()
	return one[ui.Start](v)
}

func (v *visit) region(id string) *html.Node {
	for _, region := range v.state.Regions(html.Memo{}, func() {}) {
		if region.ID == id {
			return region.Draw()
		}
	}
	v.Fatalf("there is no region %s", id)
	return nil
}

func (v *visit) markup(id string) string { return v.region(id).String() }

// press uses the first button or link of a region that has a label.
func (v *visit) press(id, label string) {
	v.Helper()
	found := v.region(id).Find(func(n *html.Node) bool {
		spoken, _ := n.Attr("aria-label")
		return n.Event != nil && (spoken == label || len(n.Children) > 0 && n.Children[0].Text == label)
	})
	if found == nil {
		v.Fatalf("%s has no button %q", id, label)
	}
	event := found.Event
	if blank, ok := event.(html.Blank); ok {
		event = blank.Fill(html.Input{})
	}
	v.send(ui.From{Figure: id, Event: event})
}

// expect checks that a region shows some texts, and no missing phrase.
func (v *visit) expect(id string, texts ...string) {
	v.Helper()
	markup := v.markup(id)
	for _, text := range texts {
		if !strings.Contains(markup, text) || strings.Contains(markup, words.Missing) {
			v.Errorf("%s does not show %q, or lacks a phrase:\n%.3000s", id, text, markup)
		}
	}
}
