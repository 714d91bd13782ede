package model

import "math"

// z is the number of standard deviations within which 95% of a normal law lies.
const z = 1.959963984540054

// Wilson returns the 95% interval for an accuracy after k right answers in n:
//
//	(k + z²/2 ± z·√(k(n − k)/n + z²/4)) / (n + z²).
//
// It always holds k/n, and is [0, 1] if n is 0.
func Wilson(k, n int) (low, high float64) {
	if n == 0 {
		return 0, 1
	}
	right, all := float64(k), float64(n)
	centre := (right + z*z/2) / (all + z*z)
	radius := z * math.Sqrt(right*(all-right)/all+z*z/4) / (all + z*z)
	return max(0, min(centre-radius, right/all)), min(1, max(centre+radius, right/all))
}

// Compare sets an accuracy measured on n images against a claimed one. It returns
// 0 if the claim lies in its [Wilson] interval, −1 if it falls short, and +1 if it is better.
func Compare(accuracy float64, n int, claimed float64) int {
	low, high := Wilson(int(math.Round(accuracy*float64(n))), n)
	switch {
	case high < claimed:
		return -1
	case low > claimed:
		return +1
	}
	return 0
}

// LeadMargin returns the radius of the 95% interval for one model's lead over
// another on the same n images, of which it alone reads w and the other alone l:
//
//	w − l ± z·√(w + l − (w − l)²/n),  with z to two places.
func LeadMargin(wins, losses float64, n int) float64 {
	lead := wins - losses
	return math.Round(100*z) / 100 * math.Sqrt(wins+losses-lead*lead/float64(n))
}
