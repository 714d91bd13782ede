// Package stats holds the summaries of repeated trials.
package stats

import (
	"math"
	"slices"
)

// quantile returns the number a fraction p of the way through sorted, or the
// mean of the two between which that place falls.
func quantile(sorted []float64, p float64) float64 {
	place := p * float64(len(sorted)-1)
	return (sorted[int(place)] + sorted[int(math.Ceil(place))]) / 2
}

// Quartiles sorts x and returns its median between its quartiles.
func Quartiles(x []float64) (low, median, high float64) {
	slices.Sort(x)
	return quantile(x, 0.25), quantile(x, 0.5), quantile(x, 0.75)
}

// MedianAndRange returns the median, least and largest of x, or NaN if x is empty.
func MedianAndRange(x []float64) (median, low, high float64) {
	if len(x) == 0 {
		return math.NaN(), math.NaN(), math.NaN()
	}
	sorted := slices.Sorted(slices.Values(x))
	return quantile(sorted, 0.5), sorted[0], sorted[len(x)-1]
}

// Median returns the median of x, or NaN if x is empty.
func Median(x []float64) float64 {
	median, _, _ := MedianAndRange(x)
	return median
}
