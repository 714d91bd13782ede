package chart_test

import (
	"slices"
	"testing"

	"example.com/polylab/ui/chart"
)

func plotOf(series ...chart.Series) []chart.Chart { return []chart.Chart{chart.Plot{Series: series}} }

func lineOf(label string, y ...float64) chart.Series {
	return chart.Series{Label: label, X: []float64{0, 2}, Y: y}
}

func TestSeedsBecomeAMedianInABand(t *testing.T) {
	finer := chart.Series{Label: "test", X: []float64{0, 1, 2}, Y: []float64{2, 0, 9}}
	plots, _ := chart.Compare([]chart.Group{{Seeds: [][]chart.Chart{plotOf(lineOf("test", 1, 3)), plotOf(finer), plotOf(lineOf("test", 7, 5))}}})
	s := plots[0].Series[0]
	if !slices.Equal(s.Y, []float64{2, 2, 5}) || !slices.Equal(s.Low, []float64{1, 0, 3}) || !slices.Equal(s.High, []float64{7, 6, 9}) {
		t.Errorf("the median is %v, from %v to %v", s.Y, s.Low, s.High)
	}
	if got, want := plots[0].Courses(true), (chart.Course{Line: "test", Start: "2", End: "5 (3 … 9)"}); got[0] != want {
		t.Errorf("its course is %+v", got)
	}
}

func TestACourseNamesThePeak(t *testing.T) {
	peaked := chart.Series{Label: "test", X: []float64{1, 2, 3, 4}, Y: []float64{10, 4, 9, 1}}
	plots, _ := chart.Compare([]chart.Group{
		{Label: "A", Seeds: [][]chart.Chart{plotOf(lineOf("test", 1, 3))}}, {Label: "B", Seeds: [][]chart.Chart{plotOf(peaked)}},
	})
	want := chart.Course{Value: 1, Line: "B, test", Start: "10", End: "1", Peak: chart.Turn{X: "3", Y: "9"}}
	if got := plots[0].Courses(false); got[1] != want {
		t.Errorf("the courses are %+v", got)
	}
}

func TestAMarkOfSeveralValuesIsDrawnOnce(t *testing.T) {
	var groups []chart.Group
	for _, at := range []float64{1, 1, 2} {
		plot := chart.Plot{Series: []chart.Series{lineOf("test", at, 0)}, Marks: []chart.Mark{{At: at}}}
		groups = append(groups, chart.Group{Seeds: [][]chart.Chart{{plot}}})
	}
	plots, _ := chart.Compare(groups)
	if want := []chart.Mark{{At: 1, Color: chart.Muted}, {At: 2, Color: chart.Nth(2).Color}}; !slices.Equal(plots[0].Marks, want) {
		t.Errorf("the marks are %+v", plots[0].Marks)
	}
}

func TestTwoSeriesShareAPlotAndThreeHaveOneEach(t *testing.T) {
	groups := func(labels ...string) (groups []chart.Group) {
		for g, value := range []string{"A", "B"} {
			var series []chart.Series
			for _, label := range labels {
				series = append(series, lineOf(label, float64(g), 1))
			}
			groups = append(groups, chart.Group{Label: value, Seeds: [][]chart.Chart{append(plotOf(series...), chart.Picture{})}})
		}
		return groups
	}
	plots, pictures := chart.Compare(groups("test", "train"))
	s := plots[0].Series
	apart := s[0].Style.Color != s[1].Style.Color && s[0].Style.Shape != s[1].Style.Shape && !s[0].Style.Dashed && s[2].Style == s[0].Style.Dash()
	if len(plots) != 1 || len(pictures) != 2 || !apart || s[0].Label != "A" || s[1].Label != "B" {
		t.Errorf("%d plots and %d pictures, with %+v", len(plots), len(pictures), s)
	}
	plots, _ = chart.Compare(groups("a", "b", "c"))
	if len(plots) != 3 || plots[2].Title != "c" || len(plots[2].Series) != 2 {
		t.Errorf("three series gave %+v", plots)
	}
}

func TestLabelledDotsHaveAPlotEachAndKeepTheirDiagonal(t *testing.T) {
	var groups []chart.Group
	for g, value := range []string{"A", "B"} {
		narrow, wide, diagonal := lineOf("narrow", float64(g), 1), lineOf("wide", float64(g), 2), lineOf("", 0, 2)
		narrow.Kind, wide.Kind, diagonal.Style.Thin = chart.Dots, chart.Dots, true
		groups = append(groups, chart.Group{Label: value, Seeds: [][]chart.Chart{plotOf(diagonal, narrow, wide)}})
	}
	plots, _ := chart.Compare(groups)
	if len(plots) != 2 || plots[1].Title != "wide" || !plots[1].Series[0].Style.Thin {
		t.Errorf("the plots are %+v", plots)
	}
}

func TestAValueWithAxesOfItsOwnKeepsItsPlot(t *testing.T) {
	var groups []chart.Group
	for _, value := range []string{"A", "B"} {
		plot := chart.Plot{X: chart.Axis{Label: value}, Series: []chart.Series{lineOf("a", 0, 1), lineOf("b", 0, 2), lineOf("c", 0, 3)}}
		groups = append(groups, chart.Group{Label: value, Seeds: [][]chart.Chart{{plot}}})
	}
	plots, _ := chart.Compare(groups)
	if len(plots) != 2 || plots[1].Title != "B" || len(plots[1].Series) != 3 || plots[1].Courses(false)[0].Line != "B, a" {
		t.Errorf("the plots are %+v", plots)
	}
}
