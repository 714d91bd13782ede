package capacity

import (
	"math"
	"slices"
	"testing"

	"example.com/polylab/core/seeded"
)

func TestTheStrongestWaveIsFound(t *testing.T) {
	for _, p := range []int{8, 31} {
		w := make([]float32, p)
		for a := range w {
			angle := 2 * math.Pi * float64(a) / float64(p)
			w[a] = float32(5 + 2*math.Cos(3*angle+1) + math.Sin(angle))
		}
		// By Parseval's theorem a power is p² times a variance, which is half of the amplitude squared.
		got, total := strongestWave(w)
		if got.periods != 3 || math.Abs(got.power-2*float64(p*p)) > 1e-3 || math.Abs(total-2.5*float64(p*p)) > 1e-3 {
			t.Errorf("modulo %d: %v of %g", p, got, total)
		}
	}
}

func TestArrange(t *testing.T) {
	order, leaders := arrange([]wave{{3, 0, 1}, {1, 2, 5}, {1, -1, 4}, {3, 1, 0.5}})
	if !slices.Equal(order, []byte{2, 1, 0, 3}) || !slices.Equal(leaders, []byte{1, 0}) {
		t.Errorf("got %v and %v", order, leaders)
	}
}

func TestMislabelChangesJustSoManyLabels(t *testing.T) {
	rng := seeded.New(1)
	points := sums(5, rng.Perm(25))
	for wrong := range 26 {
		told, changed := mislabel(points, wrong, rng), 0
		for i, label := range told.Labels {
			if label != points.Labels[i] && told.Y.At(i, int(label)) == 1 {
				changed++
			}
		}
		if changed != wrong {
			t.Errorf("%d labels changed, and not %d", changed, wrong)
		}
	}
}
