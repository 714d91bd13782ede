package kernel

// PairLanes is the number of polynomials that [Pairs] handles at once.
const PairLanes = 12

// Pairs holds the terms of an 8-bit image x, where 255 stands for 1, without
// forming them. Pixel i has the terms x[i] and x[i]·x[i+d] for each step d;
// pixels past the end count as 0. A table of weights has PairLanes numbers for
// each term, pixel after pixel. Blank pixels cost nothing.
type Pairs[T Float] struct {
	x     []T     // the image, a blank margin, then as many ones as pixels
	steps []int32 // the first leads to the ones
	lit   []int32 // the pixels that are not 0
	unit  [256]T
}

// NewPairs returns the terms of a blank image. No step is negative.
func NewPairs[T Float](pixels int, steps []int) *Pairs[T] {
	p := &Pairs[T]{steps: []int32{int32(pixels)}, lit: make([]int32, 0, pixels)}
	for _, d := range steps {
		p.steps = append(p.steps, int32(d))
		p.steps[0] = max(p.steps[0], int32(pixels+d))
	}
	p.x = make([]T, int(p.steps[0])+pixels)
	for i := range pixels {
		p.x[int(p.steps[0])+i] = 1
	}
	for v := range p.unit {
		p.unit[v] = T(v) / 255
	}
	return p
}

// Load replaces the image.
func (p *Pairs[T]) Load(image []uint8) {
	x, lit, n := p.x[:len(image)], p.lit[:len(image)], 0
	if vectorized {
		findLit(sizeOf[T](), len(image), image, address(p.unit[:]), address(x), lit, &n)
	} else {
		for i, v := range image {
			x[i], lit[n] = p.unit[v], int32(i)
			n += (int(v) + 255) >> 8
		}
	}
	p.lit = lit[:n]
}

// PairDot sets sum to the sum of each term times its weights.
func PairDot(p *Pairs[float32], weights []float32, sum *[PairLanes]float32) {
	weights = p.table(weights)
	if vectorized {
		pairDot32(sum[:], weights, p.x, len(p.lit), p.lit, len(p.steps), p.steps)
		return
	}
	clear(sum[:])
	p.each(weights, func(term float32, w *[PairLanes]float32) {
		for lane := range w {
			sum[lane] += term * w[lane]
		}
	})
}

// PairAxpy adds each term times alpha to its weights.
func PairAxpy(alpha *[PairLanes]float64, p *Pairs[float64], weights []float64) {
	weights = p.table(weights)
	if vectorized {
		pairAxpy64(alpha[:], weights, p.x, len(p.lit), p.lit, len(p.steps), p.steps)
		return
	}
	p.each(weights, func(term float64, w *[PairLanes]float64) {
		for lane := range w {
			w[lane] += term * alpha[lane]
		}
	})
}

// table panics if there are too few weights.
func (p *Pairs[T]) table(weights []T) []T {
	return weights[: cap(p.lit)*len(p.steps)*PairLanes : len(weights)]
}

// each visits the terms that are not 0.
func (p *Pairs[T]) each(weights []T, visit func(term T, w *[PairLanes]T)) {
	for _, i := range p.lit {
		for k, d := range p.steps {
			if term := p.x[i] * p.x[i+d]; term != 0 {
				visit(term, (*[PairLanes]T)(weights[(int(i)*len(p.steps)+k)*PairLanes:]))
			}
		}
	}
}
