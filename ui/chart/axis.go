package chart

import (
	"math"

	"example.com/polylab/ui/words"
)

// Axis describes one direction of a plot.
type Axis struct {
	Label string
	// Min and Max give the range if Min < Max, so that nothing jumps as results
	// arrive. It grows to hold any data beyond them. Otherwise it is fitted to the data.
	Min, Max float64
	// Log spaces decades evenly. Zeros are drawn at the lower edge, with an arrow that says so.
	Log bool
	// Exponents says that the values are base-10 logarithms, to be shown as powers of ten.
	Exponents bool
	// Percent shows fractions as percentages.
	Percent bool
	// Whole puts ticks on whole numbers only.
	Whole bool
	// Names, if given, labels the positions 0, 1, 2, …
	Names []string
}

// spell writes a value for a tooltip.
func (a Axis) spell(v float64) string {
	switch i := int(math.Round(v)); {
	case i >= 0 && i < len(a.Names):
		return a.Names[i]
	case a.Percent:
		return words.Percent(v, 2)
	case a.Exponents:
		return words.Power(v)
	}
	return words.Number(v)
}

// scale maps an axis's values to pixels.
type scale struct {
	Axis
	low, high float64 // the range, in logarithms if Log
	from, to  float64 // its ends in pixels
}

func (a Axis) warp(v float64) float64 {
	if a.Log {
		return math.Log10(max(v, 0))
	}
	return v
}

// fit chooses a range that holds the values. A padded one reaches out to round numbers.
func (a Axis) fit(values []float64, padded bool) scale {
	s := scale{Axis: a, low: a.warp(a.Min), high: a.warp(a.Max)}
	if len(a.Names) > 0 {
		s.low, s.high = -0.5, float64(len(a.Names))-0.5
	}
	low, high := math.Inf(1), math.Inf(-1)
	for _, v := range values {
		if w := a.warp(v); math.Abs(w) < 1e300 {
			low, high = min(low, w), max(high, w)
		}
	}
	if s.low < s.high && finite(s.high-s.low) {
		return s.grow(low, high, padded)
	}
	s.low, s.high = low, high
	switch size := math.Abs(low); {
	case low > high:
		s.low, s.high = 0, 1
	case high-low <= 1e-12*size || high-low < 1e-300:
		s.low, s.high = low-max(size/10, 0.5), high+max(size/10, 0.5)
	case padded:
		s.low, s.high = a.pad(low, high)
	}
	return s
}

// pad widens a range to round numbers.
func (a Axis) pad(low, high float64) (float64, float64) {
	step := roundStep((high - low) / 10)
	if a.Log {
		step = 1
	}
	return math.Floor(low/step) * step, math.Ceil(high/step) * step
}

// slack is the share of a range by which a value may pass its end, as rounding makes it do.
const slack = 1e-6

// grow moves only those ends of the range that low or high has passed.
func (s scale) grow(low, high float64, padded bool) scale {
	under, over := low < s.low-slack*(s.high-s.low), high > s.high+slack*(s.high-s.low)
	low, high = min(low, s.low), max(high, s.high)
	if padded {
		low, high = s.pad(low, high)
	}
	if under {
		s.low = low
	}
	if over {
		s.high = high
	}
	return s
}

// beyond returns −1 for a value below the range, 1 for one above it, and otherwise 0.
func (s scale) beyond(v float64) int {
	switch t := (s.warp(v) - s.low) / (s.high - s.low); {
	case t < -slack:
		return -1
	case t > 1+slack:
		return 1
	}
	return 0
}

// pixel places a value. Those far outside the range are brought near, to keep paths short.
func (s scale) pixel(v float64) float64 {
	t := (s.warp(v) - s.low) / (s.high - s.low)
	if s.Log {
		t = max(t, 0)
	}
	return s.from + min(max(t, -50), 50)*(s.to-s.from)
}

// edge places a value, at the nearer end if it is outside the range.
func (s scale) edge(v float64) float64 {
	return min(max(s.pixel(v), min(s.from, s.to)), max(s.from, s.to))
}

// roundStep returns the least of 1, 2 or 5 times a power of ten that is at least rough.
func roundStep(rough float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, m := range []float64{1, 2, 5} {
		if m*power >= rough*(1-1e-9) {
			return m * power
		}
	}
	return 10 * power
}

type tick struct {
	value float64
	label string
}

// ticks returns at most about that many round values in the range.
func (s scale) ticks(most int) (ticks []tick) {
	most = max(most, 2)
	for i, name := range s.Names {
		ticks = append(ticks, tick{float64(i), name})
	}
	if ticks != nil {
		return ticks
	}
	if s.Log {
		return s.decades(most)
	}
	step := roundStep((s.high - s.low) / float64(most))
	if s.Whole || s.Exponents {
		step = max(step, 1)
	}
	decimals := int(max(0, math.Ceil(-math.Log10(step)-1e-9)))
	for _, v := range s.multiples(step) {
		label := words.Number(v)
		switch {
		case s.Percent:
			label = words.Percent(v, max(decimals-2, 0))
		case s.Exponents:
			label = words.Power(v)
		case decimals > 0 && (decimals <= 4 || math.Abs(v) > 20*step):
			label = words.Fixed(v, decimals)
		}
		ticks = append(ticks, tick{v, label})
	}
	return ticks
}

func (s scale) multiples(step float64) (values []float64) {
	for k := math.Ceil(s.low/step - 1e-9); k <= s.high/step+1e-9 && len(values) < 100; k++ {
		values = append(values, k*step)
	}
	return values
}

// decades returns powers of ten, with twice and five times each where there is room.
func (s scale) decades(most int) (ticks []tick) {
	spell := func(exponent float64) string {
		switch v := math.Pow(10, exponent); {
		case s.Percent:
			return words.Number(100*v) + "%"
		case s.low >= -3 && s.high <= 5:
			return words.Number(v)
		}
		return words.Power(exponent)
	}
	if 3*(s.high-s.low) > float64(most)+1 {
		step := max(1, roundStep((s.high-s.low)/float64(most)))
		if len(s.multiples(step)) < 2 { // one label gives no scale
			step = math.Ceil(step / 2)
		}
		for _, e := range s.multiples(step) {
			ticks = append(ticks, tick{math.Pow(10, e), spell(e)})
		}
		return ticks
	}
	for decade := math.Floor(s.low); decade <= s.high; decade++ {
		for _, m := range []float64{1, 2, 5} {
			if e := decade + math.Log10(m); e >= s.low-1e-9 && e <= s.high+1e-9 {
				ticks = append(ticks, tick{math.Pow(10, e), spell(e)})
			}
		}
	}
	return ticks
}

// held returns the axis with the scale's range as its own.
func (s scale) held() Axis {
	s.Min, s.Max = s.low, s.high
	if s.Log {
		s.Min, s.Max = math.Pow(10, s.low), math.Pow(10, s.high)
	}
	return s.Axis
}
