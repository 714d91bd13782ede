package chart

import (
	"math"
	"slices"

	"example.com/polylab/internal/stats"
)

// median returns one series for the same series under several seeds: at each
// place the median of those that reach it, in a band from the least to the greatest.
// Dots that lie at different places have no median, and are all kept.
func median(seeds []Series) Series {
	s := seeds[0]
	if len(seeds) == 1 {
		return s
	}
	for _, other := range seeds {
		if len(other.X) > len(s.X) {
			s.X = other.X
		}
	}
	aligned := !slices.ContainsFunc(seeds, func(other Series) bool { return !same(other.X, s.X[:len(other.X)]) })
	s.Y, s.Low, s.High = nil, nil, nil
	if !aligned && (s.Kind == Dots || slices.ContainsFunc(seeds, Series.turnsBack)) {
		s.X = nil
		for _, other := range seeds {
			s.X, s.Y = slices.Concat(s.X, other.X, []float64{math.NaN()}), slices.Concat(s.Y, other.Y, []float64{math.NaN()})
		}
		return s
	}
	for i, x := range s.X {
		var heights []float64
		for _, other := range seeds {
			y := math.NaN()
			if !aligned {
				y = other.at(x)
			} else if i < len(other.X) {
				y = other.Y[i]
			}
			if finite(y) {
				heights = append(heights, y)
			}
		}
		middle, low, high := stats.MedianAndRange(heights)
		s.Y, s.Low, s.High = append(s.Y, middle), append(s.Low, low), append(s.High, high)
	}
	return s
}

func (s Series) turnsBack() bool { return !slices.IsSorted(s.X) }

// at returns the height of a line at x, or NaN beyond its ends.
func (s Series) at(x float64) float64 {
	i, found := slices.BinarySearch(s.X, x)
	switch {
	case found:
		return s.Y[i]
	case i == 0 || i == len(s.X):
		return math.NaN()
	}
	return s.Y[i-1] + (s.Y[i]-s.Y[i-1])*(x-s.X[i-1])/(s.X[i]-s.X[i-1])
}

// same reports whether two lists are equal, gaps and all.
func same(a, b []float64) bool { return slices.Compare(a, b) == 0 }
