package draw_test

import (
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/experiments/draw"
	"example.com/polylab/core/seeded"
)

// beside returns d with e to its right, after a gap that is a share of the height of e.
func beside(d, e dataset.Drawing, gap float64) dataset.Drawing {
	right, left, top, bottom := 0.0, 1e9, 1e9, -1e9
	for _, stroke := range d {
		for _, p := range stroke {
			right = max(right, p[0])
		}
	}
	for _, stroke := range e {
		for _, p := range stroke {
			left, top, bottom = min(left, p[0]), min(top, p[1]), max(bottom, p[1])
		}
	}
	for _, stroke := range e {
		var moved [][2]float64
		for _, p := range stroke {
			moved = append(moved, [2]float64{p[0] - left + right + gap*(bottom-top), p[1] - top})
		}
		d = append(d, moved)
	}
	return d
}

func TestNumbersAreCutAndDigitsAreNot(t *testing.T) {
	const trials = 1000
	split, miscut := 0, 0
	for k := range trials {
		r := seeded.New(k)
		if len(draw.Digits(dataset.Handwrite(k%10, r))) != 1 {
			split++
		}
		var number dataset.Drawing
		for range 3 {
			number = beside(number, dataset.Handwrite(r.IntN(10), r), 0.1+0.4*r.Float64())
		}
		if len(draw.Digits(number)) != 3 {
			miscut++
		}
	}
	if split > trials/500 || miscut > trials/50 {
		t.Errorf("of %d, %d digits were split and %d numbers were cut wrongly", trials, split, miscut)
	}
}

func TestDigitsOfUnequalSizesAreCut(t *testing.T) {
	const trials = 1000
	miscut := 0
	for k := range trials {
		r := seeded.New(k)
		small := dataset.Handwrite(r.IntN(10), r)
		for _, stroke := range small {
			for i, p := range stroke {
				stroke[i] = [2]float64{0.4 * p[0], 0.4 * p[1]}
			}
		}
		large := beside(nil, dataset.Handwrite(r.IntN(10), r), 0)
		if len(draw.Digits(beside(large, small, 0.3+0.7*r.Float64()))) != 2 {
			miscut++
		}
	}
	if miscut > trials/5 {
		t.Errorf("of %d numbers with a digit two fifths as large as the other, %d were cut wrongly", trials, miscut)
	}
}
