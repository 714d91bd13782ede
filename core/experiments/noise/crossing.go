package noise

import (
	"math"
	"slices"

	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/model"
	"example.com/polylab/core/zoo"
)

// crossings asks, of each poly2 model and its CNN, whether the one that
// trails on clean images overtakes the leader. A tie counts as the CNN's lead.
func crossings(name string, curves []*curve) *table.Table {
	t := crossingTable.Named(name).New()
	for _, c := range curves {
		rival := find(curves, c.kind, rival(zoo.Named(c.model)).String())
		if rival == nil || rival == c {
			continue
		}
		leader, chaser, wins, losses := rival.model, c.model, c.wins, c.losses
		if wins[0] > losses[0] {
			leader, chaser, wins, losses = chaser, leader, losses, wins
		}
		verdict, level, low, high := crossing(c.levels, wins, losses, c.images)
		t.Add(c.kind, leader, chaser, verdict, level, low, high)
	}
	return t
}

// crossing finds the level at which a chaser passes the leader. Both saw
// the same n images, so only those on which they differ matter, and
// [model.LeadMargin] gives the 95% interval of the chaser's advantage.
//
// The verdict is "overtakes" if at some level that interval is above zero,
// "uncertain" if only its middle is, and otherwise "never". The crossing is
// where the advantage, drawn straight between levels, last rises through zero
// before that level. Its bounds are where the ends of the interval do. What
// does not exist is NaN.
func crossing(levels, wins, losses []float64, n int) (verdict string, level, low, high float64) {
	var least, middle, most []float64
	for i := range levels {
		lead := wins[i] - losses[i]
		margin := model.LeadMargin(wins[i], losses[i], n)
		least, middle, most = append(least, lead-margin), append(middle, lead), append(most, lead+margin)
	}
	rise := func(y []float64, i int) float64 {
		for i > 0 && y[i-1] > 0 {
			i--
		}
		if i == 0 {
			return levels[0]
		}
		return levels[i] - (levels[i]-levels[i-1])*y[i]/(y[i]-y[i-1])
	}
	positive := func(x float64) bool { return x > 0 }
	if i := slices.IndexFunc(least, positive); i >= 0 {
		return "overtakes", rise(middle, i), rise(most, i), rise(least, i)
	}
	if i := slices.IndexFunc(middle, positive); i >= 0 {
		return "uncertain", rise(middle, i), rise(most, i), math.NaN()
	}
	return "never", math.NaN(), math.NaN(), math.NaN()
}
