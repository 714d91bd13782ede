package kernel

import (
	"sync"

	"example.com/polylab/internal/kernel/internal/winograd"
)

// tiled convolves by Winograd's F(2×2, 5×5). A 2×2 tile of outputs comes from
// a 6×6 tile d of inputs and a filter g as
//
//	Aᵀ·(U ⊙ V)·A,  U = G·g·Gᵀ,  V = Bᵀ·d·B,
//
// in 36 multiplications instead of 100. Summed over the input channels, each of
// the 36 places is a matrix product M = V·U over all tiles. The transforms go
// along the rows first; then one of the six columns of places is finished at a
// time, which keeps it in the cache. The backward pass is the transpose of each
// step, in reverse order.
type tiled struct {
	side, half, in, out int
	u, uT               []float32 // for each place, in × out and its transpose
	v, vT, m            gather    // at one place: tiles × in, its transpose, and tiles × out
	workspaces          sync.Pool
}

const (
	points = winograd.Points
	places = points * points
)

// tapWeight is an element of G ⊗ G, which takes a filter's taps to U's places.
func tapWeight(place, tap int) float32 {
	return winograd.Filter[place/points][tap/FilterSide] * winograd.Filter[place%points][tap%FilterSide]
}

type tiledWorkspace struct {
	padded, dPadded []float32 // [row][padded column][in]; the first one's margin stays zero
	rows, dRows     []float32 // [point][padded row][tile column][in]; likewise
	v, m            []float32 // [point][tile][in], and [point][tile][out]
	sums            []float32 // [point][row][tile column][out]
}

func newTiled(side, in, out int) *tiled {
	half, wide := side/2, side+2*margin
	w := &tiled{
		side: side, half: half, in: in, out: out,
		u: make([]float32, places*in*out), uT: make([]float32, places*in*out),
		v:  newGather(every(in, half*half), every(1, in)),
		vT: newGather(every(1, in), every(in, half*half)),
		m:  newGather(every(out, half*half), every(1, out)),
	}
	w.workspaces.New = func() any {
		floats := func(n int) []float32 { return make([]float32, n) }
		return &tiledWorkspace{
			padded: floats(side * wide * in), dPadded: floats(side * wide * in),
			rows: floats(points * wide * half * in), dRows: floats(points * wide * half * in),
			v: floats(points * len(w.v.rows) * in), m: floats(points * len(w.v.rows) * out),
			sums: floats(points * side * half * out),
		}
	}
	return w
}

func (w *tiled) SetWeights(weights []float32) {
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

func (w *tiled) NewTally() []float32 { return make([]float32, len(w.u)) }

func (w *tiled) WeightGradient(dw, tally []float32) {
	n := w.in * w.out
	clear(dw)
	for place := range places {
		for tap := range taps {
			Axpy(tapWeight(place, tap), tally[place*n:][:n], dw[tap*n:][:n])
		}
	}
}

func (w *tiled) Forward(z, x []float32) {
	s := w.workspaces.Get().(*tiledWorkspace)
	defer w.workspaces.Put(s)
	w.transformRows(s, x)
	v, m := w.tiles(s.v, w.in), w.tiles(s.m, w.out)
	for j := range points {
		transform(winograd.Input, v, w.rowsDown(s.rows, j), w.half, w.half*w.in)
		for i := range points {
			w.v.product(m.at(i), v.at(i), w.place(w.u, i, j), w.out, false)
		}
		transform(winograd.Output, w.sumsDown(s.sums, j), m, w.half, w.half*w.out)
	}
	transform(winograd.Output, w.outputAcross(z), w.sumsAcross(s.sums), w.side*w.half, w.out)
}

func (w *tiled) Backward(dx, tally, x, dz []float32) {
	s := w.workspaces.Get().(*tiledWorkspace)
	defer w.workspaces.Put(s)
	if tally != nil {
		w.transformRows(s, x)
	}
	clear(s.dRows)
	v, m := w.tiles(s.v, w.in), w.tiles(s.m, w.out)
	transform(winograd.OutputBack, w.sumsAcross(s.sums), w.outputAcross(dz), w.side*w.half, w.out)
	for j := range points {
		transform(winograd.OutputBack, m, w.sumsDown(s.sums, j), w.half, w.half*w.out)
		if tally != nil {
			transform(winograd.Input, v, w.rowsDown(s.rows, j), w.half, w.half*w.in)
			for i := range points {
				w.vT.product(w.place(tally, i, j), v.at(i), m.at(i), w.out, true)
			}
		}
		if dx != nil {
			for i := range points {
				w.m.product(v.at(i), m.at(i), w.place(w.uT, i, j), w.in, false)
			}
			transform(winograd.InputBack, w.rowsDown(s.dRows, j), v, w.half, w.half*w.in)
		}
	}
	if dx != nil {
		w.transformRowsBack(s, dx)
	}
}

func (w *tiled) transformRows(s *tiledWorkspace, x []float32) {
	Copy(w.inside(s.padded), View(w.side, w.side*w.in, x))
	for column := range w.half {
		transform(winograd.Input, w.rowsAcross(s.rows, column), w.inputAcross(s.padded, column), w.side, w.in)
	}
}

func (w *tiled) transformRowsBack(s *tiledWorkspace, dx []float32) {
	clear(s.dPadded)
	for column := range w.half {
		transform(winograd.InputBack, w.inputAcross(s.dPadded, column), w.rowsAcross(s.dRows, column), w.side, w.in)
	}
	Copy(View(w.side, w.side*w.in, dx), w.inside(s.dPadded))
}

// The views below cut each array into lines: "across" for a transform along the
// map's rows, "down" for one along its columns.

func (w *tiled) wide() int { return w.side + 2*margin }

func (w *tiled) inside(padded []float32) Matrix[float32] {
	return View(w.side, w.wide()*w.in, padded).Slice(0, w.side, margin*w.in, (margin+w.side)*w.in)
}

func (w *tiled) inputAcross(padded []float32, column int) lines {
	return lines{padded[2*column*w.in:], w.in, w.wide() * w.in}
}

func (w *tiled) rowsAcross(rows []float32, column int) lines {
	row := w.half * w.in
	return lines{rows[margin*row+column*w.in:], w.wide() * row, row}
}

func (w *tiled) rowsDown(rows []float32, point int) lines {
	row := w.half * w.in
	return lines{rows[point*w.wide()*row:], row, 2 * row}
}

func (w *tiled) tiles(data []float32, channels int) lines {
	return lines{data, len(w.v.rows) * channels, w.half * channels}
}

func (w *tiled) place(u []float32, i, j int) []float32 { return u[(i*points+j)*w.in*w.out:] }

func (w *tiled) sumsDown(sums []float32, point int) lines {
	row := w.half * w.out
	return lines{sums[point*w.side*row:], row, 2 * row}
}

func (w *tiled) sumsAcross(sums []float32) lines {
	return lines{sums, w.side * w.half * w.out, w.out}
}

func (w *tiled) outputAcross(z []float32) lines { return lines{z, w.out, 2 * w.out} }
