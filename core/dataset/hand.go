package dataset

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"

	"example.com/polylab/core/seeded"
)

// Handwrite returns a synthetic drawing of a digit from 0 to 9, about 100
// high: a random style, written by a random hand.
func Handwrite(digit int, rng *rand.Rand) Drawing {
	h := hand{rng, 0.6 + 1.2*rng.Float64()}
	var strokes []curve
	roundness := h.between(0.8, 1.2)
	if h.chance(0.12) { // a mouse draws arcs as polygons
		roundness = h.between(0, 0.7)
	}
	haste := rng.IntN(3) * rng.IntN(3)
	for i, knots := range skeleton(digit, rng) {
		h.jitter(knots, i > 0)
		stroke := h.finish(spline(knots, roundness))
		if i > 0 && h.chance(0.12) {
			strokes[i-1] = h.trail(strokes[i-1], stroke[0])
		}
		strokes = append(strokes, stroke.smooth(haste))
	}
	wobble, lean := h.wobble(), h.lean()
	drawing := make(Drawing, len(strokes))
	for i, stroke := range strokes {
		for _, z := range stroke {
			z = lean(wobble(z))
			drawing[i] = append(drawing[i], [2]float64{real(z), imag(z)})
		}
	}
	return drawing
}

// hand is a writer's departures from a skeleton, which grow with mess.
// Points are complex numbers x + iy.
type hand struct {
	rng  *rand.Rand
	mess float64
}

func (h hand) chance(p float64) bool { return h.rng.Float64() < p }

func (h hand) between(low, high float64) float64 { return seeded.Between(low, high, h.rng) }

// slip returns a normal error of deviation σ·mess, cut off at 2.5 deviations.
func (h hand) slip(sigma float64) float64 {
	return sigma * h.mess * min(max(h.rng.NormFloat64(), -2.5), 2.5)
}

func (h hand) miss(sigma float64) complex128 { return complex(h.slip(sigma), h.slip(sigma)) }

// jitter misses each knot a little, with an error that carries over to the
// next. A stroke after a pen lift also lands off its place, turned and resized.
func (h hand) jitter(knots []knot, lifted bool) {
	var offset, drift complex128
	turn, pivot := complex(1, 0), knots[len(knots)/2].at
	if lifted {
		offset, turn = h.miss(2.2), cmplx.Exp(h.miss(0.06))
	}
	for i, k := range knots {
		drift = 0.6*drift + h.miss(2)
		knots[i].at = pivot + (k.at-pivot)*turn + offset + drift
	}
}

// finish lets both ends of a stroke stop short, run on, or hook as the pen
// lands and lifts.
func (h hand) finish(c curve) curve {
	for range 2 {
		slices.Reverse(c)
		if len(c) < 8 {
			continue
		}
		heading := direction(c[len(c)-1] - c[len(c)-3])
		switch kind := h.rng.Float64(); {
		case kind < 0.22:
			c = c[:len(c)-1-h.rng.IntN(len(c)/10+1)]
		case kind < 0.44: // long strokes are fast, and run on further
			c = c.extend(heading, 1+h.rng.IntN(2+min(len(c)/10, 6)), h.slip(0.1))
		case kind < 0.54:
			c = c.extend(heading*cmplx.Rect(1, h.between(1.2, 2*math.Pi-1.2)), 1+h.rng.IntN(4), h.slip(0.2))
		}
	}
	return c
}

// trail drags the pen from the end of c towards the next stroke. It lifts
// before it can close a wide gap, which would make a 5 into a 6.
func (h hand) trail(c curve, next complex128) curve {
	gap := next - c[len(c)-1]
	length := cmplx.Abs(gap)
	if length > 65 {
		length = h.between(5, 25)
	}
	return c.extend(direction(gap), int(length/spacing), 0)
}

// wobble returns a smooth warp of the plane, as a sum of plane waves: long
// ones that change the proportions, and sometimes short ones for a tremor.
func (h hand) wobble() func(complex128) complex128 {
	type wave struct {
		amplitude, frequency complex128
		phase                float64
	}
	var waves []wave
	add := func(amplitude, length float64) {
		for range 3 {
			frequency := cmplx.Rect(2*math.Pi/(length*h.between(0.7, 1.4)), h.between(0, 2*math.Pi))
			waves = append(waves, wave{h.miss(amplitude), frequency, h.between(0, 2*math.Pi)})
		}
	}
	add(3, 170)
	if h.chance(0.2) {
		add(0.9, 32)
	}
	return func(z complex128) complex128 {
		moved := z
		for _, w := range waves {
			moved += w.amplitude * complex(math.Sin(real(z*w.frequency)+w.phase), 0)
		}
		return moved
	}
}

// lean returns a map that moves a digit's waist, tapers it, widens or narrows
// it, slants it (more often to the right) and turns it.
func (h hand) lean() func(complex128) complex128 {
	waist, taper := h.slip(0.2), h.slip(0.24)
	width := math.Exp(h.between(-0.22, 0.4) + h.slip(0.1))
	slant := h.between(-0.12, 0.3) + h.slip(0.11)
	turn := cmplx.Rect(1, h.slip(0.08))
	return func(z complex128) complex128 {
		x, t := real(z)-30, imag(z)/100
		y := 100*(t+waist*t*(1-t)) - 50
		return complex(x*width*(1+taper*(t-0.5))-slant*y, y) * turn
	}
}
