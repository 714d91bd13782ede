package kernel

// FilterSide is the width and height of a [Convolution]'s filters.
const FilterSide = 5

const (
	taps   = FilterSide * FilterSide
	margin = FilterSide / 2
)

// Convolution slides 5×5 filters over square maps that are padded with zeros:
//
//	z[i,j,k] = Σ x[i+u−2, j+v−2, c] · w[u,v,c,k]  over u, v and c.
//
// All arrays are in row-major order, so a pixel's channels lie together.
type Convolution interface {
	// SetWeights sets w. No other call may overlap it.
	SetWeights(w []float32)
	// Forward sets z from x.
	Forward(z, x []float32)
	// Backward takes dz, the gradient of some function with respect to z. It
	// sets dx to the gradient with respect to x, and adds to tally this map's
	// share of that with respect to w. Either may be nil; x is read only for
	// the tally.
	Backward(dx, tally, x, dz []float32)
	// NewTally returns an empty tally. Tallies may be added elementwise.
	NewTally() []float32
	// WeightGradient sets dw to the gradient that a tally holds.
	WeightGradient(dw, tally []float32)
}

// NewConvolution returns a convolution of maps with an even side, from in
// channels to out. Both are multiples of 16, or in is 1.
func NewConvolution(side, in, out int) Convolution {
	if side%2 != 0 || out%channelBlock != 0 || in != 1 && in%channelBlock != 0 {
		panic("kernel: no convolution of that shape")
	}
	if in == 1 {
		return newDirect(side, out)
	}
	return newTiled(side, in, out)
}

// gatherRows is a multiple of the height of a gathered product's tiles.
const gatherRows = 4

// gather picks a matrix out of a slice: element (i, k) is at rows[i]+cols[k].
// A product with it needs no copy, be it of a transpose or of an image's
// overlapping patches. Its last row is repeated up to a whole tile.
type gather struct {
	rows, cols []int32
	span       int // the length of slice that it needs
}

// newGather takes ascending offsets.
func newGather(rows, cols []int32) gather {
	last := rows[len(rows)-1]
	for len(rows)%gatherRows != 0 {
		rows = append(rows[:len(rows):len(rows)], last)
	}
	return gather{rows, cols, int(last+cols[len(cols)-1]) + 1}
}

// grid lists the offsets of a block of elements, row by row.
func grid(rows, cols, stride int) []int32 {
	offsets := make([]int32, rows*cols)
	for i := range offsets {
		offsets[i] = int32(i/cols*stride + i%cols)
	}
	return offsets
}

// every lists the first n multiples of stride.
func every(stride, n int) []int32 { return grid(n, 1, stride) }

// product sets C = A·B, or adds A·B to C, where A is gathered from a. The rows
// of B and C have width elements, a multiple of channelBlock.
func (g *gather) product(c, a, b []float32, width int, add bool) {
	c, a, b = c[:len(g.rows)*width], a[:g.span], b[:len(g.cols)*width]
	for j := 0; j < width; j += channelBlock {
		gatherBlock(c[j:], a, b[j:], g.rows, g.cols, width, add)
	}
}

// gatherBlock is product for the first block of columns.
func gatherBlock(c, a, b []float32, rows, cols []int32, width int, add bool) {
	if vectorized {
		keep := 0
		if add {
			keep = 1
		}
		gatherTiles(len(rows), len(cols), c, a, b, rows, cols, 4*width, keep)
		return
	}
	for i, row := range rows {
		sum := (*[channelBlock]float32)(c[i*width:])
		if !add {
			clear(sum[:])
		}
		for k, col := range cols {
			factor := a[row+col]
			for j, v := range (*[channelBlock]float32)(b[k*width:]) {
				sum[j] += factor * v
			}
		}
	}
}
