//go:build !js

package ui_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/chapters"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
)

// TestEveryFigurePlansItsComparison holds live and instant figures too, which plan nothing for a plain link.
func TestEveryFigurePlansItsComparison(t *testing.T) {
	for i, chapter := range chapters.All() {
		spec := catalog().Specs[i]
		for _, f := range chapter.Figures {
			if f.Studies == nil || !f.Shown(spec.Defaults().Values) {
				continue
			}
			for _, name := range spec.Uses[f.Studies[0]] {
				p, _ := spec.Param(name)
				query := link.Pair("compare", name+":"+strings.Join(figure.Alternatives(p, p.Default), ";"))
				if name == "seed" {
					query = "seeds=2"
				}
				v := open(t, chapter.Name+"?view=embed&figure="+f.Name+"&"+query)
				v.deliver()
				compared := slices.ContainsFunc(take[ui.Plan](v), func(p ui.Plan) bool { return strings.Contains(p.Link, query) })
				markup := v.markup(chapter.ID(f.Name))
				if !compared && !strings.Contains(markup, "room for one run") || strings.Contains(markup, "internal error") {
					t.Errorf("%s with %s plans no comparison, or fails: %s", chapter.ID(f.Name), query, v.markup("notices"))
				}
			}
		}
	}
}

func TestAComparedNetworkCannotBeKeptOrPinned(t *testing.T) {
	v := open(t, "network?steps=20&compare=layers:4;8&seeds=2&view=embed&figure=sandbox")
	v.deliver()
	v.compute()
	v.expect("network-sandbox", "goes from", "medians over 2 seeds")
	if markup := v.markup("network-sandbox"); strings.Contains(markup, "can be kept") || strings.Contains(markup, "Pin to compare") {
		t.Error("it offers what a comparison cannot do")
	}
}

func TestAComparisonOfFitsTellsOfTheirTestError(t *testing.T) {
	for _, query := range []string{"seeds=3", "degree=100&seeds=2&compare=calm:0;2"} {
		v := open(t, "descent?view=embed&figure=curve&"+query)
		v.compute()
		sentence := v.region("descent-curve").Find(func(n *html.Node) bool { class, _ := n.Attr("class"); return class == "sentence" }).String()
		if !strings.Contains(sentence, "test error” goes from") || strings.Contains(sentence, "fit”") {
			t.Errorf("with %s it says %s", query, sentence)
		}
	}
}

func TestSeedsOfPicturesAreShownApart(t *testing.T) {
	v := open(t, "student?pause=0&seeds=2&view=embed&figure=maps")
	v.deliver()
	v.compute()
	v.expect("student-maps", "(Seed 1)", "(Seed 2)")
}

func TestAPinnedRunSaysHowItDiffersFromAComparison(t *testing.T) {
	v := open(t, "approx?view=present&figure=curve")
	v.deliver()
	v.compute()
	v.send(act.Pin{Figure: "curve"})
	v.follow("approx?compare=degree:2;4&view=present&figure=curve")
	v.deliver()
	v.compute()
	v.expect("approx-curve", "Pinned run (not a comparison)", "(Degree 2)", "(Degree 4)")
}
