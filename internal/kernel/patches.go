package kernel

// Patches is the matrix whose rows are the square patches of a map, without
// forming it. The map is square, with a pixel's channels lying together, and
// has a border of zeros one pixel wide.
type Patches struct {
	side, channels, size int
	padded               []float32
	gather               gather
	count                int
	z                    []float32
}

// NewPatches returns the size×size patches of a blank map.
func NewPatches(side, channels, size int) *Patches {
	wide, across := (side+2)*channels, side+3-size
	corners := grid(across, across, side+2)
	for i := range corners {
		corners[i] *= int32(channels)
	}
	return &Patches{
		side: side, channels: channels, size: size, count: len(corners),
		padded: make([]float32, (side+2)*wide),
		gather: newGather(corners, grid(size, size*channels, wide)),
	}
}

// Load replaces the map.
func (p *Patches) Load(x []float32) { Copy(p.inside(), View(p.side, p.side*p.channels, x)) }

func (p *Patches) inside() Matrix[float32] {
	return View(p.side+2, (p.side+2)*p.channels, p.padded).Slice(1, p.side+1, p.channels, (p.side+1)*p.channels)
}

// runs calls visit for each row of each patch, with its place in the matrix.
func (p *Patches) runs(a Matrix[float32], visit func(inMap, inMatrix []float32)) {
	n := p.size * p.channels
	for i, corner := range p.gather.rows[:p.count] {
		for j := 0; j < a.Cols; j += n {
			visit(p.padded[corner+p.gather.cols[j]:][:n], a.Data[i*a.Stride+j:][:n])
		}
	}
}

// Form writes the patches into A.
func (p *Patches) Form(a Matrix[float32]) {
	p.runs(a, func(inMap, inMatrix []float32) { copy(inMatrix, inMap) })
}

// Overlay is the transpose of Load and Form: it sets x to the sum of the rows
// of A, each laid where its patch is. The map is lost.
func (p *Patches) Overlay(x []float32, a Matrix[float32]) {
	clear(p.padded)
	p.runs(a, func(inMap, inMatrix []float32) {
		if len(inMap) > 4 {
			Axpy(1, inMatrix, inMap)
			return
		}
		for j, v := range inMatrix { // too few to be worth a call
			inMap[j] += v
		}
	})
	Copy(View(p.side, p.side*p.channels, x), p.inside())
	clear(p.padded)
}

// Filters is an affine map of patches, laid out for [Patches.Project].
type Filters struct {
	weights Matrix[float32]
	bias    []float32 // repeated for every patch
	count   int
}

// NewFilters returns the map from a patch v to W·v + bias, for n patches.
func NewFilters(n int, w Matrix[float32], bias []float32) *Filters {
	width := roundUp(w.Rows, channelBlock)
	f := &Filters{New[float32](w.Cols, width), make([]float32, roundUp(n, gatherRows)*width+Overhang), w.Rows}
	Copy(f.weights.Slice(0, w.Cols, 0, w.Rows), w.T())
	for i := range n {
		copy(f.bias[i*width:], bias)
	}
	return f
}

// Project returns the image of each patch as a row of a matrix, which has
// [Overhang] and lasts until the next call.
func (p *Patches) Project(f *Filters) Matrix[float32] {
	z := grow(&p.z, len(f.bias))
	copy(z, f.bias)
	p.gather.product(z, p.padded, f.weights.Data, f.weights.Cols, true)
	return Matrix[float32]{Rows: p.count, Cols: f.count, Stride: f.weights.Cols, Data: z}
}
