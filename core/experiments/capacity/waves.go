package capacity

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"
)

// wave is the part of some weights that goes through a whole number of periods.
type wave struct {
	periods      int
	phase, power float64
}

// strongestWave returns the wave that has most of w's power, and the power of all of them, which is len(w)² times its variance.
func strongestWave(w []float32) (strongest wave, total float64) {
	for k := 1; 2*k <= len(w); k++ {
		turn, sum := cmplx.Rect(1, 2*math.Pi*float64(k)/float64(len(w))), 0i
		for _, weight := range w {
			sum = sum*turn + complex(float64(weight), 0)
		}
		power := real(sum * cmplx.Conj(sum))
		if 2*k < len(w) {
			power *= 2 // with that of −k periods
		}
		total += power
		if power > strongest.power {
			strongest = wave{k, cmplx.Phase(sum), power}
		}
	}
	return strongest, total
}

// arrange orders some neurons by their waves' periods and then phases, and picks the strongest for each number of periods.
func arrange(waves []wave) (order, leaders []byte) {
	for j := range waves {
		order = append(order, byte(j))
	}
	slices.SortFunc(order, func(i, j byte) int {
		return cmp.Or(cmp.Compare(waves[i].periods, waves[j].periods), cmp.Compare(waves[i].phase, waves[j].phase))
	})
	for _, j := range order {
		last := len(leaders) - 1
		if last < 0 || waves[leaders[last]].periods != waves[j].periods {
			leaders = append(leaders, j)
		} else if waves[j].power > waves[leaders[last]].power {
			leaders[last] = j
		}
	}
	return order, leaders
}
