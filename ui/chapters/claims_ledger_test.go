//go:build !js

package chapters

import (
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/polylab/core/experiments"
	"example.com/polylab/internal/labtest"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/words"
)

var _ = audited("ledger", audit{
	base:   "rows=theorem-3.3a,equation-11,features-all",
	quick:  true,
	checks: map[string]func(claim){"tally": ledgerTallies, "stored.tally": ledgerTallies},
})

func ledgerTallies(c claim) {
	list := c.Above.String()
	c.number("claims", float64(strings.Count(list, "<li")))
	for _, badge := range ledgerVerdicts {
		c.number(badge, float64(strings.Count(list, "badge "+badge)))
	}
}

// figureOf draws the figure that a link names.
func figureOf(t *testing.T, text string) drawn {
	e, l, err := experiments.All().Open(text)
	if err != nil {
		t.Fatal(err)
	}
	figures := All()[slices.IndexFunc(All(), func(c figure.Chapter) bool { return c.Name == e.Name })].Figures
	i := slices.IndexFunc(figures, func(f figure.Figure) bool { return f.Name == l.Values.Text("figure") })
	if i < 0 {
		t.Fatalf("%s names no figure", text)
	}
	d, err := newStudio(t, englishBook(t), e.Name, audit{}).draw(t, figures[i], l)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestLedgerExportsItsNumbersWhole(t *testing.T) {
	d := figureOf(t, "ledger?figure=stored")
	svg := ledgerChapter().Figures[0].SVG(d.Context, d.View, "")
	for _, want := range []string{"3.3×10⁴¹", "1.7×10²⁹⁶⁹³", "307\u202f720", "95.94%", "1.4×10⁻⁴", "5\u202f832\u202f000"} {
		if !strings.Contains(svg, ">"+want+"<") {
			t.Errorf("no line of the file is %s", want)
		}
	}
	row := d.Table("stored").Where("id", "equation-11")
	if paper, ours := readNumber(row.Texts("paper")[0]), row.Numbers("ours")[0]; math.Abs(paper/3.256e41-1) > 1e-3 || ours != 15 {
		t.Errorf("the table has %v and %v", paper, ours)
	}
}

// The figure behind a row's link shows the row's own number, in the same unit.
func TestLedgerLinksShowWhatTheirRowsFound(t *testing.T) {
	if testing.Short() {
		t.Skip("runs every row's figure")
	}
	// These rows find a difference between two things that their figures show.
	differences := []string{"figure-3b", "lemma-5.9", "lemma-5.10"}
	figures := map[string]drawn{}
	for _, row := range labtest.Run(t, "ledger", "stored").Groups("id") {
		id, text, ours := row.Texts("id")[0], row.Texts("link")[0], row.Numbers("ours")[0]
		// The judges of the first kind read the very line that is drawn, and the second are twins of rows for MNIST.
		slow := strings.HasPrefix(text, "train?") || strings.Contains(text, "data=fashion")
		if slow || slices.Contains(differences, id) {
			continue
		}
		if _, known := figures[text]; !known {
			figures[text] = figureOf(t, text)
		}
		d := figures[text]
		near := func(x float64) bool { return math.Abs(x-ours) <= 0.01*math.Abs(ours) }
		d.want(slices.ContainsFunc(ledgerShown(d), near), "%s found %s, which the figure does not show", id, words.Number(ours))
	}
}

// ledgerShown lists the numbers in a figure's sentence, its table and its plots.
func ledgerShown(d drawn) (numbers []float64) {
	for _, text := range slices.Concat(strings.Split(d.Sentence, " "), slices.Concat(d.Sheet...)) {
		if text = strings.Trim(text, "().,;:"); text != "" && strings.Trim(text, "0123456789.\u202f") == "" {
			numbers = append(numbers, readNumber(text))
		}
	}
	for _, p := range chartsOf[chart.Plot](d) {
		for _, m := range p.Marks {
			numbers = append(numbers, m.At)
		}
		for _, s := range p.Series {
			for _, y := range slices.Concat(s.Y, s.High) {
				if p.Y.Exponents {
					y = math.Pow(10, y)
				}
				numbers = append(numbers, y)
			}
			for _, x := range s.X {
				if x == math.Round(x) { // a count of samples
					numbers = append(numbers, x)
				}
			}
		}
	}
	return numbers
}
