package noise

import (
	"math"
	"testing"
)

func TestNoiseCrossing(t *testing.T) {
	levels, nan := []float64{0, 1, 2, 3}, math.NaN()
	// With w + l = 100 and a huge n, the margin is 1.96·10 at every level.
	for _, c := range []struct {
		name             string
		leads            []float64
		verdict          string
		level, low, high float64
	}{
		{"clear", []float64{-60, -40, 40, 60}, "overtakes", 1.5, 1 + 20.4/80, 1 + 59.6/80},
		{"after a false start", []float64{-60, 10, -30, 50}, "overtakes", 2.375, 2 + 10.4/80, 2 + 49.6/80},
		{"from a tie", []float64{0, 40, 60, 60}, "overtakes", 0, 0, 19.6 / 40},
		{"within the margin", []float64{-60, -30, 10, -20}, "uncertain", 1.75, 1 + 10.4/40, nan},
		{"touching", []float64{-60, -30, -10, 0}, "never", nan, nan, nan},
	} {
		var wins, losses []float64
		for _, lead := range c.leads {
			wins, losses = append(wins, 50+lead/2), append(losses, 50-lead/2)
		}
		verdict, level, low, high := crossing(levels, wins, losses, 1e9)
		near := func(a, b float64) bool { return math.Abs(a-b) < 1e-6 || math.IsNaN(a) && math.IsNaN(b) }
		if verdict != c.verdict || !near(level, c.level) || !near(low, c.low) || !near(high, c.high) {
			t.Errorf("%s: got %s at %v in [%v, %v]", c.name, verdict, level, low, high)
		}
	}
}

func TestNoiseCrossingLetsEitherModelLead(t *testing.T) {
	levels := []float64{0, 1}
	crossing := crossings("crossing", []*curve{
		{model: "mnist-poly2", images: 1000, levels: levels, wins: []float64{100, 0}, losses: []float64{0, 100}},
		{model: "mnist-cnn"}, {model: "yours-poly2"}, {model: "yours-cnn"},
	})
	if crossing.Len() != 1 || crossing.Texts("chaser")[0] != "mnist-cnn" || crossing.Numbers("level")[0] != 0.5 {
		t.Errorf("got %+v", crossing)
	}
}
