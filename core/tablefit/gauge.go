package tablefit

import (
	"math"
	"slices"
)

// gauge is a column of numbers, with what a sample shows to be usual in it.
type gauge struct {
	*column
	ties  map[float64]int // how often each number occurs
	grain float64         // the usual place of the last digit
	// geometric says that the numbers grow or shrink so fast that each is near
	// the sum of some others, as in doubling or Fibonacci's series.
	geometric bool
}

func newGauge(c *column) *gauge {
	g := &gauge{column: c, ties: map[float64]int{}}
	var steps []float64
	alike, triples := 0, 0
	for _, row := range evenly(len(c.values)) {
		x := c.values[row].Hi
		if math.IsNaN(x) {
			continue
		}
		g.ties[x]++
		steps = append(steps, g.step(int32(row)))
		if row < 2 {
			continue
		}
		ratio, before := x/c.values[row-1].Hi, c.values[row-1].Hi/c.values[row-2].Hi
		if math.Abs(ratio/before-1) < 0.1 && max(ratio, 1/ratio) > 1.4 {
			alike++
		}
		triples++
	}
	g.geometric = alike > 0 && 2*alike >= triples
	if len(steps) > 0 {
		slices.Sort(steps)
		g.grain = steps[len(steps)/2]
	}
	return g
}

// step returns the value of the last digit that is written in a row.
func (g *gauge) step(row int32) float64 { return math.Pow10(int(g.places[row])) }

// tolerance allows for the rounding of the number in a row, and of those that it is a statistic of.
func (g *gauge) tolerance(row int32, t *tally, statistic statistic) float64 {
	half := g.step(row) / 2
	switch statistic {
	case count:
		return 0
	case sum:
		half += 0.75 * g.grain * math.Sqrt(t.n)
	case mean:
		half = max(half, min(g.grain/2, half+g.grain/math.Sqrt(t.n)/2))
	}
	return half*(1+1e-9) + 1e-12*math.Abs(g.values[row].Hi)
}

// inSteps reports whether three numbers are evenly spaced, as 1, 2 and their sum are.
func (g *gauge) inSteps(a, b, c float64) bool { return math.Abs(a-2*b+c) <= 1.5*g.grain }
