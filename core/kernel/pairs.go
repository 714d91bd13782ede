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
	for i, v := range image {
		x[i], lit[n] = p.unit[v], int32(i)
		n += (int(v) + 255) >> 8
	}
	p.lit = lit[:n]
}

// PairDot sets sum to the sum of each term times its weights.
func PairDot(p *Pairs[float32], weights []float32, sum *[PairLanes]float32) {
	pairDot(sum[:], weights[:cap(p.lit)*len(p.steps)*PairLanes], p.x, p.lit, p.steps)
}

// PairAxpy adds each term times alpha to its weights.
func PairAxpy(alpha *[PairLanes]float64, p *Pairs[float64], weights []float64) {
	pairAxpy(alpha[:], weights[:cap(p.lit)*len(p.steps)*PairLanes], p.x, p.lit, p.steps)
}

func pairDot(sum, weights, x []float32, lit, steps []int32) {
	clear(sum)
	for _, i := range lit {
		for k, d := range steps {
			term := x[i] * x[i+d]
			for lane, w := range weights[(int(i)*len(steps)+k)*PairLanes:][:PairLanes] {
				sum[lane] += term * w
			}
		}
	}
}

func pairAxpy(alpha, weights, x []float64, lit, steps []int32) {
	for _, i := range lit {
		for k, d := range steps {
			term := x[i] * x[i+d]
			w := weights[(int(i)*len(steps)+k)*PairLanes:]
			for lane, a := range alpha {
				w[lane] += term * a
			}
		}
	}
}
