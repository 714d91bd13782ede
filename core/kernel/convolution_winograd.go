package kernel

import "sync"

// winograd convolves by Winograd's F(2×2, 5×5). A 2×2 tile of outputs comes from
// a 6×6 tile d of inputs and a filter g as
//
//	Aᵀ·(U ⊙ V)·A,  U = G·g·Gᵀ,  V = Bᵀ·d·B,
//
// in 36 multiplications instead of 100. Summed over the input channels, each of
// the 36 places is a matrix product M = V·U over all tiles. The transforms go
// along the rows first; then one of the six columns of places is finished at a
// time, which keeps it in the cache. The backward pass is the transpose of each
// step, in reverse order.
type winograd struct {
	side, half, in, out int
	u, uT               []float32 // for each place, in × out and its transpose
	v, vT, m            gather    // at one place: tiles × in, its transpose, and tiles × out
	workspaces          sync.Pool
}

// points is the number of points at which the transforms evaluate a
// polynomial: 0, 1, −1, 2, −2 and ∞.
const (
	points = 6
	places = points * points
)

// filterTransform is G.
var filterTransform = [points][FilterSide]float32{
	{1. / 4, 0, 0, 0, 0},
	{-1. / 6, -1. / 6, -1. / 6, -1. / 6, -1. / 6},
	{-1. / 6, 1. / 6, -1. / 6, 1. / 6, -1. / 6},
	{1. / 24, 2. / 24, 4. / 24, 8. / 24, 16. / 24},
	{1. / 24, -2. / 24, 4. / 24, -8. / 24, 16. / 24},
	{0, 0, 0, 0, 1},
}

// tapWeight is an element of G ⊗ G, which takes a filter's taps to U's places.
func tapWeight(place, tap int) float32 {
	return filterTransform[place/points][tap/FilterSide] * filterTransform[place%points][tap%FilterSide]
}

type winogradWorkspace struct {
	padded, dPadded []float32 // [row][padded column][in]; the first one's margin stays zero
	rows, dRows     []float32 // [point][padded row][tile column][in]; likewise
	v, m            []float32 // [point][tile][in], and [point][tile][out]
	sums            []float32 // [point][row][tile column][out]
}

func newWinograd(side, in, out int) *winograd {
	half, wide := side/2, side+2*margin
	w := &winograd{
		side: side, half: half, in: in, out: out,
		u: make([]float32, places*in*out), uT: make([]float32, places*in*out),
		v:  newGather(every(in, half*half), every(1, in)),
		vT: newGather(every(1, in), every(in, half*half)),
		m:  newGather(every(out, half*half), every(1, out)),
	}
	w.workspaces.New = func() any {
		floats := func(n int) []float32 { return make([]float32, n) }
		return &winogradWorkspace{
			padded: floats(side * wide * in), dPadded: floats(side * wide * in),
			rows: floats(points * wide * half * in), dRows: floats(points * wide * half * in),
			v: floats(points * len(w.v.rows) * in), m: floats(points * len(w.v.rows) * out),
			sums: floats(points * side * half * out),
		}
	}
	return w
}

func (w *winograd) SetWeights(weights []float32) {
	n := w.in * w.out
	clear(w.u)
	for place := range places {
		u := w.u[place*n:][:n]
		for tap := range taps {
			Axpy(tapWeight(place, tap), weights[tap*n:][:n], u)
		}
		Copy(View(w.out, w.in, w.uT[place*n:]), View(w.in, w.out, u).T())
	}
}

func (w *winograd) NewTally() []float32 { return make([]float32, len(w.u)) }

func (w *winograd) WeightGradient(dw, tally []float32) {
	n := w.in * w.out
	clear(dw)
	for place := range places {
		for tap := range taps {
			Axpy(tapWeight(place, tap), tally[place*n:][:n], dw[tap*n:][:n])
		}
	}
}

func (w *winograd) Forward(z, x []float32) {
	s := w.workspaces.Get().(*winogradWorkspace)
	defer w.workspaces.Put(s)
	w.transformRows(s, x)
	v, m := w.tiles(s.v, w.in), w.tiles(s.m, w.out)
	for j := range points {
		inputTransform.apply(v, w.rowsDown(s.rows, j), w.half, w.half*w.in)
		for i := range points {
			w.v.product(m.at(i), v.at(i), w.place(w.u, i, j), w.out, false)
		}
		outputTransform.apply(w.sumsDown(s.sums, j), m, w.half, w.half*w.out)
	}
	outputTransform.apply(w.outputAcross(z), w.sumsAcross(s.sums), w.side*w.half, w.out)
}

func (w *winograd) Backward(dx, tally, x, dz []float32) {
	s := w.workspaces.Get().(*winogradWorkspace)
	defer w.workspaces.Put(s)
	if tally != nil {
		w.transformRows(s, x)
	}
	clear(s.dRows)
	v, m := w.tiles(s.v, w.in), w.tiles(s.m, w.out)
	outputTransformT.apply(w.sumsAcross(s.sums), w.outputAcross(dz), w.side*w.half, w.out)
	for j := range points {
		outputTransformT.apply(m, w.sumsDown(s.sums, j), w.half, w.half*w.out)
		if tally != nil {
			inputTransform.apply(v, w.rowsDown(s.rows, j), w.half, w.half*w.in)
			for i := range points {
				w.vT.product(w.place(tally, i, j), v.at(i), m.at(i), w.out, true)
			}
		}
		if dx != nil {
			for i := range points {
				w.m.product(v.at(i), m.at(i), w.place(w.uT, i, j), w.in, false)
			}
			inputTransformT.apply(w.rowsDown(s.dRows, j), v, w.half, w.half*w.in)
		}
	}
	if dx != nil {
		w.transformRowsBack(s, dx)
	}
}

func (w *winograd) transformRows(s *winogradWorkspace, x []float32) {
	Copy(w.inside(s.padded), View(w.side, w.side*w.in, x))
	for column := range w.half {
		inputTransform.apply(w.rowsAcross(s.rows, column), w.inputAcross(s.padded, column), w.side, w.in)
	}
}

func (w *winograd) transformRowsBack(s *winogradWorkspace, dx []float32) {
	clear(s.dPadded)
	for column := range w.half {
		inputTransformT.apply(w.inputAcross(s.dPadded, column), w.rowsAcross(s.dRows, column), w.side, w.in)
	}
	Copy(View(w.side, w.side*w.in, dx), w.inside(s.dPadded))
}

// The views below cut each array into lines: "across" for a transform along the
// map's rows, "down" for one along its columns.

func (w *winograd) wide() int { return w.side + 2*margin }

func (w *winograd) inside(padded []float32) Matrix[float32] {
	return View(w.side, w.wide()*w.in, padded).Slice(0, w.side, margin*w.in, (margin+w.side)*w.in)
}

func (w *winograd) inputAcross(padded []float32, column int) lines {
	return lines{padded[2*column*w.in:], w.in, w.wide() * w.in}
}

func (w *winograd) rowsAcross(rows []float32, column int) lines {
	row := w.half * w.in
	return lines{rows[margin*row+column*w.in:], w.wide() * row, row}
}

func (w *winograd) rowsDown(rows []float32, point int) lines {
	row := w.half * w.in
	return lines{rows[point*w.wide()*row:], row, 2 * row}
}

func (w *winograd) tiles(data []float32, channels int) lines {
	return lines{data, len(w.v.rows) * channels, w.half * channels}
}

func (w *winograd) place(u []float32, i, j int) []float32 { return u[(i*points+j)*w.in*w.out:] }

func (w *winograd) sumsDown(sums []float32, point int) lines {
	row := w.half * w.out
	return lines{sums[point*w.side*row:], row, 2 * row}
}

func (w *winograd) sumsAcross(sums []float32) lines {
	return lines{sums, w.side * w.half * w.out, w.out}
}

func (w *winograd) outputAcross(z []float32) lines { return lines{z, w.out, 2 * w.out} }
