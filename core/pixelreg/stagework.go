package pixelreg

import "example.com/polylab/internal/kernel"

// stageWork is the memory in which one goroutine applies a stage.
type stageWork struct {
	stageShape
	patches      *kernel.Patches
	pool, unpool *kernel.Band
	z            kernel.Matrix[float32] // the projections, a row for each patch
	spectra      *kernel.SpectralWork
	// The first stage has few terms, and keeps them all, so as to pool down first, in long vectors.
	terms []float32

	// Values for the cells of the output, for a row of cells beside each row of
	// patches, and for one row of patches: terms going forward, slopes going back.
	cells, half, row []float32
	dz               []float32
	dPatches         kernel.Matrix[float32]
}

// slopes returns the size of an affine map of the projections.
func (s stageShape) slopes() int { return (s.filters + 1) * s.filters }

func (s stageShape) newWork() *stageWork {
	pool, n := s.pooling(), s.across()
	w := &stageWork{
		stageShape: s,
		patches:    kernel.NewPatches(s.side, s.channels, s.patch),
		pool:       kernel.NewBand(pool),
		unpool:     kernel.NewBand(pool.T()),
		cells:      make([]float32, s.pooled*s.pooled*s.slopes()),
		half:       make([]float32, n*s.pooled*s.slopes()),
		row:        make([]float32, n*s.slopes()+kernel.Overhang),
		dz:         make([]float32, n*n*s.filters+kernel.Overhang),
		dPatches:   kernel.New[float32](n*n, s.patchLen()),
	}
	w.z = kernel.Matrix[float32]{Rows: n * n, Cols: s.filters, Stride: s.filters, Data: make([]float32, len(w.dz))}
	if s.channels == 1 {
		w.terms = make([]float32, n*n*s.outChannels()+kernel.Overhang)
	} else {
		w.spectra = new(kernel.SpectralWork)
	}
	return w
}

// projection sets w.z to the projections of the patches of x.
type projection func(w *stageWork, x []float32)

// prepare lays out a stage's filters for forward. The first stage's few are applied patch by patch. The second's are
// a convolution, which is quicker through spectra.
func (s stageShape) prepare(learnt stage) projection {
	if s.channels == 1 {
		return func(w *stageWork, x []float32) {
			w.patches.Load(x)
			w.patches.ProjectFour(w.z.Data, learnt.weights, learnt.bias)
		}
	}
	filters := kernel.NewSpectral(s.patch, s.channels, learnt.weights.T().Clone().Data, learnt.bias)
	return func(w *stageWork, x []float32) { filters.Apply(w.z.Data, x, w.spectra) }
}

// forward sets out to the stage's value at x.
func (w *stageWork) forward(out, x []float32, project projection) {
	project(w, x)
	n, width := w.across(), w.outChannels()
	if w.terms != nil {
		kernel.Quadratic(w.terms, w.z)
		w.pool.Times(w.half, w.terms, n*width)
		for y := range w.pooled {
			w.pool.Times(out[y*w.pooled*width:], w.half[y*n*width:], width)
		}
		return
	}
	for y := range n {
		kernel.Quadratic(w.row, w.z.Slice(y*n, (y+1)*n, 0, w.filters))
		w.pool.Times(w.half[y*w.pooled*width:], w.row, width)
	}
	w.pool.Times(out, w.half, w.pooled*width)
}

// backward retraces the last forward: it sets dx to the gradient with respect
// to x of the inner product of dOut and out. Each cell of dOut holds the
// coefficients of a polynomial in the projections. Differentiating and pooling
// are both linear, so the few cells are differentiated before they are spread
// over the many patches.
func (w *stageWork) backward(dx, dOut []float32, s stage) {
	n, width := w.across(), w.slopes()
	kernel.QuadraticSlopes(w.cells, dOut, w.filters)
	w.unpool.Times(w.half, w.cells, w.pooled*width)
	for y := range n {
		w.unpool.Times(w.row, w.half[y*w.pooled*width:], width)
		kernel.QuadraticGradient(w.dz[y*n*w.filters:], w.row, w.z.Slice(y*n, (y+1)*n, 0, w.filters))
	}
	kernel.Gemm(1, kernel.View(n*n, w.filters, w.dz), s.weights, 0, w.dPatches)
	w.patches.Overlay(dx, w.dPatches)
}
