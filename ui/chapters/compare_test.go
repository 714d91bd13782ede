//go:build !js

package chapters

import (
	"slices"
	"strings"
	"testing"

	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/internal/labtest"
	"example.com/polylab/public"
	"example.com/polylab/ui/figure"
)

// TestEveryFigureCompares draws each figure for two of the values that its panel would suggest, with two seeds.
func TestEveryFigureCompares(t *testing.T) {
	for _, chapter := range All() {
		s := newStudio(t, englishBook(t), chapter.Name, audits[chapter.Name])
		for _, f := range chapter.Figures {
			t.Run(chapter.ID(f.Name), func(t *testing.T) {
				if testing.Short() && !s.quick {
					t.Skip("slow")
				}
				l := s.comparisonOf(t, f)
				if f.Studies != nil && f.Shown(l.Values) {
					s.holdComparison(t, f, l)
				}
			})
		}
	}
}

// comparisonOf compares the first of a figure's settings that has a cheap second value.
func (s studio) comparisonOf(t *testing.T, f figure.Figure) link.Link {
	l, _ := s.base.Apply(s.small)
	l, _ = l.With("figure", f.Name)
	l, _ = l.With("seeds", "2") // which a chapter without a seed refuses
	var uses []string
	for _, study := range f.Studies {
		uses = append(uses, l.Spec.Uses[study]...)
	}
	for _, name := range slices.Concat(f.Controls, f.More, uses) {
		p, _ := l.Spec.Param(name)
		values, given := s.values[name]
		if !given {
			values = figure.Alternatives(p, l.Values.Text(name))
		}
		if len(values) >= 2 && name != "seed" && name != "rows" && slices.Contains(uses, name) {
			compared, err := l.With("compare", name+":"+strings.Join(values[:2], ";"))
			if err != nil {
				t.Fatal(err)
			}
			return compared
		}
	}
	return l
}

func (s studio) holdComparison(t *testing.T, f figure.Figure, l link.Link) {
	if !l.Values.Compares() {
		l, _ = l.With("compare", "rows:equation-11;features-all")
	}
	c := figure.Context{Voice: s.book.In(l.Spec.Name, f.Name), Spec: l.Spec, Values: l.Values, Live: l.Values}
	for _, study := range s.experiment.Studies {
		if !slices.Contains(f.Studies, study.Name) {
			continue
		}
		c.Compared = append(c.Compared, figure.Runs{Uses: study.Uses})
		f.Show(c)
		plan, err := study.PlanFor(l)
		if err != nil {
			t.Fatalf("%s: %v", l, err)
		}
		library := labtest.Library()
		if s.local != nil && slices.ContainsFunc(plan.Needs, link.IsLocal) {
			library = lab.NewLibrary(lab.Bundled(public.Open, s.local(t, l.Values)))
		}
		result, err := lab.Runner{Library: library}.Run(t.Context(), plan)
		if err != nil {
			t.Fatalf("%s: %v", l, err)
		}
		c.Compared[len(c.Compared)-1].ByKey = result.Runs()
	}
	c.Done = true
	d := drawn{t: t, link: l, Context: c, View: f.Show(c)}
	d.checkText(f)
	if f.Numbers(c) == nil {
		return // it does not apply to these values
	}
	d.want(d.Sentence != "", "it has no sentence")
	d.want(!strings.Contains(d.Sentence, "“”"), "its sentence names nothing: %s", d.Sentence)
	t.Log(l.Values["compare"], d.Sentence)
	name, values := l.Values.Compared()
	if name == "" || d.Charts == nil {
		return
	}
	d.want(len(d.Findings) == len(values) || d.Findings == nil, "it has %d findings", len(d.Findings))
	bare := f.BareSVG(c, d.View)
	for _, finding := range d.Findings {
		d.want(strings.Contains(bare, ">"+finding.Label) || strings.Contains(bare, "("+finding.Label), "nothing is labelled %q", finding.Label)
	}
}
