package yours

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/tablefit"
	"example.com/polylab/internal/contour"
)

// Limits on a drawing of a model.
const (
	mostDots    = 600
	mostColours = 8
)

// shape draws a model of one quantity, with at most one column of categories beside it, or of two quantities.
func shape(m tablefit.Model) []*table.Table {
	var quantities, categories []int
	for i, s := range m.Sources {
		if s.Low == s.High || len(s.Levels) > mostColours {
			return nil
		}
		if s.Levels == nil {
			quantities = append(quantities, i)
		} else {
			categories = append(categories, i)
		}
	}
	axes := axesTable.New()
	for _, i := range quantities {
		s := m.Sources[i]
		axes.Add(s.Name, s.Spell(s.Low), s.Spell(s.High), s.Origin())
	}
	switch {
	case len(m.Classes) > mostColours || len(m.Sources) > 2:
	case len(quantities) == 2:
		return []*table.Table{axes, surface(m)}
	case len(quantities) == 1 && (categories == nil || m.Classes == nil):
		return []*table.Table{axes, curves(m, quantities[0])}
	}
	return nil
}

// curves has a series for each class, whose dots lie at 1, or for each level of the other source.
func curves(m tablefit.Model, along int) *table.Table {
	const steps = 120
	t, s, other := curveTable.New(), m.Sources[along], len(m.Sources)-1-along
	names, origin := []string{""}, 0.0
	if m.Classes != nil {
		names = m.Classes
	} else if other != along {
		names = m.Sources[other].Levels
	}
	if s.Origin() != "" {
		origin = math.Floor(s.Low)
	}
	values := make([]float64, len(m.Sources))
	for k, name := range names {
		for _, x := range floats.Span(make([]float64, steps), s.Low, s.High) {
			values[other] = float64(k)
			values[along] = x
			scores := m.Scores(values...)
			t.Add(k, name, false, x-origin, scores[min(k, len(scores)-1)])
		}
	}
	points, targets := m.Sample(mostDots)
	for i, point := range points {
		k, y := 0, targets[i]
		if m.Classes != nil {
			k, y = int(y), 1
		} else if other != along {
			k = int(point[other])
		}
		t.Add(k, names[k], true, point[along]-origin, y)
	}
	return t
}

// surface shades where each class wins, or where a quantity is above or below the middle of its range, in steps.
func surface(m tablefit.Model) *table.Table {
	const side, reach = 61, 0.94 // the data's range fills this share of the square
	lines := floats.Span(make([]float64, side), -1, 1)
	value := func(i int, at float64) float64 {
		s := m.Sources[i]
		return (s.Low+s.High)/2 + at/reach*(s.High-s.Low)/2
	}
	place := func(i int, x float64) float64 {
		s := m.Sources[i]
		return reach * (2*x - s.Low - s.High) / (s.High - s.Low)
	}
	var grid [][]float64
	for _, y := range lines {
		for _, x := range lines {
			grid = append(grid, m.Scores(value(0, x), value(1, y)))
		}
	}
	points, targets := m.Sample(mostDots)
	middle, half := (slices.Min(targets)+slices.Max(targets))/2, (slices.Max(targets)-slices.Min(targets))/2
	names, levels := m.Classes, []float32{0, 0}
	lead := func(scores []float64, k int) float64 {
		return scores[k] - slices.Max(append(slices.Delete(slices.Clone(scores), k, k+1), -1e9))
	}
	if names == nil {
		middle, _ = strconv.ParseFloat(strconv.FormatFloat(middle, 'g', 6, 64), 64)
		spelt := m.Spell(middle)
		names, levels = []string{"< " + spelt, "≥ " + spelt}, []float32{0, 0.25, 0.5, 0.75}
		lead = func(scores []float64, k int) float64 {
			return float64(2*k-1) * (scores[0] - middle) / max(half, 1e-300)
		}
	}
	dots := make([][]byte, len(names))
	for i, point := range points {
		k := int(targets[i])
		if m.Classes == nil {
			k = map[bool]int{true: 1}[targets[i] >= middle]
		}
		dots[k] = contour.AppendDot(dots[k], place(0, point[0]), place(1, point[1]))
	}
	t, tracer, values := surfaceTable.New(), contour.New(lines), make([]float32, len(grid))
	for k, name := range names {
		for i, scores := range grid {
			values[i] = float32(min(max(lead(scores, k), -1e9), 1e9))
		}
		for _, level := range levels {
			t.Add(k, name, false, tracer.Above(values, level))
		}
		t.Add(k, name, true, string(dots[k]))
	}
	return t
}
