package kernel

// Patches is the matrix whose rows are the square patches of a map, without
// forming it. The map is square, with a pixel's channels lying together, and
// has a border of zeros one pixel wide.
type Patches struct {
	side, channels, size int
	padded               []float32
	corners, offsets     []int32 // element j of patch i is padded[corners[i]+offsets[j]]
}

// NewPatches returns the size×size patches of a blank map.
func NewPatches(side, channels, size int) *Patches {
	wide, across := (side+2)*channels, side+3-size
	corners := grid(across, across, side+2)
	for i := range corners {
		corners[i] *= int32(channels)
	}
	return &Patches{
		side: side, channels: channels, size: size,
		padded:  make([]float32, (side+2)*wide),
		corners: corners, offsets: grid(size, size*channels, wide),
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
	for i, corner := range p.corners {
		for j := 0; j < a.Cols; j += n {
			visit(p.padded[corner+p.offsets[j]:][:n], a.Data[i*a.Stride+j:][:n])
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

// ProjectFour sets each row of Z, which has [Overhang], to W·v + bias for a patch v.
// The patches have four elements, 2×2 of one channel, and there are four filters.
func (p *Patches) ProjectFour(z []float32, w Matrix[float32], bias []float32) {
	if p.size != 2 || p.channels != 1 || w.Rows != 4 || w.Cols != 4 {
		panic("kernel: not four filters of 2×2")
	}
	var lines [5][vectorBytes / 4]float32 // each tap's weights, then the bias
	for k, b := range bias[:4] {
		lines[4][k] = b
		for tap, weight := range w.Row(k) {
			lines[tap][k] = weight
		}
	}
	z = z[:4*len(p.corners)+Overhang]
	if vectorized {
		projectFour(p.side+1, z, p.padded, 4*(p.side+2), &lines[0][0])
		return
	}
	for i, corner := range p.corners {
		for k := range 4 {
			sum := lines[4][k]
			for tap, offset := range p.offsets {
				sum += lines[tap][k] * p.padded[corner+offset]
			}
			z[4*i+k] = sum
		}
	}
}
