package chart_test

import (
	"encoding/xml"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/polylab/core/seeded"
	"example.com/polylab/ui/chart"
)

// Whatever the numbers and names, a chart is well-formed SVG that shows no NaN.
func TestChartsSurviveAnyNumbers(t *testing.T) {
	awkward := []float64{0, 1, -1, 1e-320, 1e-30, 1e308, -1e308, 1 + 1e-15, math.NaN(), math.Inf(1), math.Inf(-1)}
	const name = `</text><script>&"`
	for seed := range 300 {
		rng := seeded.New(seed)
		n := rng.IntN(5)
		some := func(n int) (values []float64) {
			for range n {
				values = append(values, awkward[rng.IntN(len(awkward))])
			}
			return values
		}
		axis := func() chart.Axis {
			return chart.Axis{Label: name, Log: rng.IntN(2) == 0, Percent: rng.IntN(4) == 0, Whole: rng.IntN(4) == 0}
		}
		svg := chart.File(name, name, name,
			chart.Plot{X: axis(), Y: axis(), Marks: []chart.Mark{{At: some(1)[0], Label: name}}, Levels: []chart.Mark{{At: some(1)[0]}},
				Series: []chart.Series{{Label: name, Kind: chart.Kind(rng.IntN(4)), X: some(n), Y: some(n), Low: some(n), High: some(n)}}},
			chart.Gallery{Pictures: []chart.Picture{{Values: some(2 * n), Columns: 2, Signed: true, Key: true, Caption: name}}},
			chart.Bars{Names: make([]string, n), Values: some(n)},
			chart.Matrix{Classes: []string{name, "b"}, Counts: [][]int{{n, 0}, {1, 0}}})
		if err := xml.Unmarshal([]byte(svg), new(struct{})); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		for _, bad := range []string{"NaN", "Inf", "<script", "var(--"} {
			if i := strings.Index(svg, bad); i >= 0 {
				t.Fatalf("seed %d: %s", seed, svg[max(i-80, 0):i+10])
			}
		}
	}
}

func TestTicksAreRound(t *testing.T) {
	svg := chart.Draw(600, "", func() {}, chart.Plot{X: chart.Axis{Percent: true}, Y: chart.Axis{Log: true},
		Series: []chart.Series{{X: []float64{0.83, 0.97}, Y: []float64{3e-27, 0.2}}}}).String()
	for _, want := range []string{">90%<", ">10⁻²⁰<"} {
		if !strings.Contains(svg, want) {
			t.Errorf("no tick %s in %s", want, svg)
		}
	}
}

func TestPinnedPicturesLineUpUnderTheNewOnes(t *testing.T) {
	p := chart.Picture{Title: "map"}
	old := chart.Prefixed("pinned", p)
	for _, width := range []float64{340, 780} {
		var columns []string
		for _, panel := range chart.Draw(width, "", func() {}, p, p, p, old, old, old).Children {
			place, _ := panel.Attr("transform")
			x, _, _ := strings.Cut(place, ",")
			columns = append(columns, x)
		}
		if !slices.Equal(columns[:3], columns[3:]) || columns[0] == columns[2] {
			t.Errorf("at width %v the panels are at %v", width, columns)
		}
	}
}

func TestCrowdedNamesAreWhole(t *testing.T) {
	svg := chart.Draw(300, "", func() {}, chart.Plot{X: chart.Axis{Names: slices.Repeat([]string{"x₁x₂"}, 15)}}).String()
	if got := strings.Count(svg, ">x₁x₂<"); got != 15 {
		t.Errorf("%d of 15 names are whole", got)
	}
}

func TestAnAxisHidesNothing(t *testing.T) {
	line := []chart.Series{{X: []float64{0, 1, 2}, Y: []float64{0, 0.5, 37}}}
	unit := chart.Axis{Min: 0, Max: 1}
	for want, plot := range map[string]chart.Plot{
		">40<":  {X: unit, Y: unit, Series: line},
		">2.0<": {X: unit, Y: unit, Series: line},
		">↑37<": {X: chart.Axis{Min: 0, Max: 2}, Y: unit, Series: line, Still: true},
		">↓0<":  {Y: chart.Axis{Log: true}, Series: line},
	} {
		if svg := chart.Draw(600, "", func() {}, plot).String(); !strings.Contains(svg, want) {
			t.Errorf("no %s in %s", want, svg)
		}
	}
}

func TestASheetBreaksNoNumber(t *testing.T) {
	row := append(slices.Repeat([]string{"−1.2345×10⁻²⁷"}, 12), strings.Repeat("many words ", 20))
	if got := strings.Count(chart.File("", "", "", chart.Sheet{row, row}), ">−1.2345×10⁻²⁷<"); got != 24 {
		t.Errorf("%d of 24 numbers are whole", got)
	}
}
