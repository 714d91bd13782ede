package chapters

import (
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/polylab/core/experiments"
	"example.com/polylab/internal/labtest"
	"example.com/polylab/site/lang"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/words"
)

// A figure's sentence follows its numbers, also where the effect does not show.
func TestSentencesAboutPolynomials(t *testing.T) {
	checkSentences(t, [][2]string{
		{"approx?figure=curve&degree=2", "0.0625. It occurs 5 times"},
		{"approx?figure=curve&degree=30&activation=sigmoid", "rounding error"},
		{"approx?figure=minimax&degree=1", "misses by 0.25"},
		{"approx?figure=minimax&degree=2", "by 4,"},
		{"approx?figure=minimax&activation=poly:0,0,0,0,0.25", "From degree 4 on"},
		{"approx?figure=minimax&activation=poly:1e6,1e6", "From degree 1 on"},
		{"approx?figure=twin&vary=width&degree=1&depth=1", "stays within"},
		{"approx?figure=twin&vary=depth&degree=2&twin=minimax", "depth 2 the gap is 0.158"},
		{"approx?figure=twin&activation=sigmoid&degree=22&depth=6", "rounding error"},
		{"approx?figure=twin&activation=poly:1,0,3&degree=30", "no gap at all"},
		{"approx?figure=twin&activation=poly:1,1,1&degree=1", "gives no bound"},
		{"approx?figure=twin&activation=poly:1e6,0,0,0,1e6&vary=depth", "overflow"},
		{"tols?figure=degrees&degree=4", "falls from"},
		{"tols?figure=degrees&degree=1", "no degree shown"},
		{"tols?figure=degrees&samples=100", "only 100 of the 120"},
		{"tols?figure=degrees&samples=200", "too few samples"},
		{"tols?figure=degrees&samples=1", "only 1 of the 4"},
		{"tols?figure=degrees&activation=poly:1,1,1&depth=2&degree=5", "At degree 4, with 35 monomials, the fit is the teacher"},
		{"tols?figure=samples&degree=4", "peak"},
		{"tols?figure=samples&degree=4&ridge=1", "no spike"},
		{"tols?figure=samples&degree=2&activation=poly:1,1,1", "On 10 samples"},
		{"tols?figure=samples&dim=1&degree=1&law=rademacher&trials=1", "the fit is the teacher"},
		{"tols?figure=samples&dim=1000&degree=1", "stops at 300"},
		{"tols?figure=coefficients&teacher=1000", "10 samples give every coefficient"},
		{"tols?figure=coefficients&dim=1&short=20", "With only 1,"},
		{"tols?figure=coefficients&dim=1&depth=4&activation=poly:0,1,0,1", "rounding hides"},
		{"tols?figure=coefficients&dim=50", "too many to draw"},
		{"tols?figure=teachers&degree=2&samples=200&trials=3", "From 8 weights to 4000"},
		{"tols?figure=teachers&degree=2&samples=20&trials=1&activation=poly:1,1,1", "learnt exactly"},
		{"tols?figure=cube&cube=2&draws=100", "With 4 monomials"},
		{"tols?figure=sizes&activation=poly:1,1,1&dim=4", "15 monomials. As printed, it asks for 3.3×10⁴¹"},
		{"tols?figure=sizes&activation=poly:0,0,0,0,0,1&depth=4", "above 400"},
		{"spectrum?figure=law&degree=1", "size of 0.577"},
		{"spectrum?figure=law&law=rademacher", "stop at degree 1"},
		{"spectrum?figure=law&law=gaussian:1e-6&degree=30", "x³⁰"},
		{"spectrum?figure=sigma", "x₁ and x₁³"},
		{"spectrum?figure=sigma&law=gaussian:1e-6&dim=1&degree=30", "most alike"},
		{"spectrum?figure=sigma&dim=1000&degree=1", "do not overlap at all"},
		{"spectrum?figure=spectrum&degree=2", "24.4"},
		{"spectrum?figure=spectrum&degree=1&law=discrete:-1:0.49,1:0.51", "less than one"},
		{"spectrum?figure=spectrum&dim=1&degree=30", "keeps only 16"},
		{"spectrum?figure=spectrum&law=rademacher", "no digit is lost"},
		{"spectrum?figure=bounds&degree=2", "Both bounds hold"},
		{"spectrum?figure=bounds&law=discrete:-1:0.1,1:0.9&dim=1&quantity=lambda_min", "it says 0.3, and the true value is 0.2"},
		{"spectrum?figure=bounds&law=discrete:-1:0.1,1:0.9&dim=1", "only for 4 inputs or more"},
	})
}

// checkSentences runs the figure that each link names, and looks for a phrase in its sentence.
func checkSentences(t *testing.T, cases [][2]string) {
	english, err := lang.Load(os.DirFS("../../public"), lang.English)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		e, l, err := experiments.All().Open(c[0])
		if err != nil {
			t.Fatal(err)
		}
		figures := All()[slices.IndexFunc(All(), func(c figure.Chapter) bool { return c.Name == e.Name })].Figures
		f := figures[slices.IndexFunc(figures, func(f figure.Figure) bool { return f.Name == l.Values.Text("figure") })]
		context := figure.Context{Voice: english.Book.In(e.Name, f.Name), Values: l.Values, Live: l.Values}
		for _, s := range e.Studies {
			if slices.Contains(f.Studies, s.Name) {
				f.Draw(context) // with some results missing
				result, err := labtest.Try(t, c[0], s.Tables[0].Name)
				if err != nil {
					t.Fatal(c[0], err)
				}
				context.Append(result)
			}
		}
		context.Done = true
		view := f.Draw(context)
		all := view.Sentence + f.SVG(context, view, "")
		if !strings.Contains(view.Sentence, c[1]) || strings.Contains(all, "NaN") || strings.Contains(all, words.Missing) || strings.ContainsAny(view.Sentence, "{"+words.NoNumber) {
			t.Errorf("%s says %q, want %q", c[0], view.Sentence, c[1])
		}
	}
}
