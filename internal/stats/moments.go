package stats

// Mean returns the mean of x, or NaN if x is empty.
func Mean(x []float64) (sum float64) {
	for _, v := range x {
		sum += v
	}
	return sum / float64(len(x))
}

// Variance returns the mean square distance of x from its mean.
func Variance(x []float64) (sum float64) {
	mean := Mean(x)
	for _, v := range x {
		sum += (v - mean) * (v - mean)
	}
	return sum / float64(len(x))
}
