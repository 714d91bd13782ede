package kernel

import (
	"sync"

	"example.com/polylab/internal/parallel"
)

const (
	blockCols = 1024    // of B, packed at a time
	shareWork = 4 << 20 // multiplications that are worth a goroutine
)

// product is the job C = alpha·A·B + beta·C.
type product[T Float] struct {
	alpha, beta T
	a, b, c     Matrix[T]
	packed      *Packed[T] // if not nil, holds B, and b has only its shape
	lower       bool       // elements above C's diagonal may be skipped
	arithmetic  arithmetic
}

// arithmetic says how elements of A and B are multiplied and added.
type arithmetic uint8

const (
	fastest arithmetic = iota // with one rounding, where the processor can
	unfused                   // with two, as in WebAssembly
	shorts                    // the bits of each float32 are two int16s, and multiply as a dot product
)

// scratch is the memory that one goroutine needs for a product.
type scratch[T Float] struct{ a, splats, b, c, flipped []T }

// scratches holds idle scratch for float32 and for float64.
var scratches [2]sync.Pool

func takeScratch[T Float]() *scratch[T] {
	if s, ok := scratches[sizeOf[T]()/8].Get().(*scratch[T]); ok {
		return s
	}
	return new(scratch[T])
}

func (s *scratch[T]) release() { scratches[sizeOf[T]()/8].Put(s) }

func (p product[T]) run() {
	m, k, n := p.c.Rows, p.a.Cols, p.c.Cols
	if p.a.Rows != m || p.b.Rows != k || p.b.Cols != n || p.c.transposed {
		panic("kernel: shapes do not match")
	}
	p.a.stored()
	p.c.stored()
	if p.packed == nil {
		p.b.stored()
	}
	switch shares := m * n * k / shareWork; {
	case m == 0 || n == 0:
	case k == 0:
		for i := range m {
			if p.beta == 0 {
				clear(p.c.Row(i))
			}
			Scale(p.beta, p.c.Row(i))
		}
	case shares > 1 && parallel.Workers() > 1:
		spread(p, min(shares, parallel.Workers()))
	default:
		p.runHere()
	}
}

// spread cuts C across its longer side into parts that run in parallel.
func spread[T Float](p product[T], parts int) {
	m, k, n := p.c.Rows, p.a.Cols, p.c.Cols
	byRows := p.packed != nil || m >= n && !p.lower || m >= 4*n
	length := n
	if byRows {
		length = m
	} else if p.lower {
		parts *= 4 // they are unequal
	}
	step := roundUp((length+parts-1)/parts, 48)
	parallel.For((length+step-1)/step, func(_, part int) {
		q, from, to := p, part*step, min((part+1)*step, length)
		if byRows {
			q.a, q.c, q.lower = p.a.Slice(from, to, 0, k), p.c.Slice(from, to, 0, n), p.lower && from == 0
		} else {
			top := 0
			if p.lower {
				top = min(from, m)
			}
			q.a, q.b, q.c = p.a.Slice(top, m, 0, k), p.b.Slice(0, k, from, to), p.c.Slice(top, m, from, to)
		}
		q.runHere()
	})
}

// runHere does the product on this goroutine, one block of B at a time.
func (p *product[T]) runHere() {
	s := takeScratch[T]()
	for j0 := 0; j0 < p.c.Cols; j0 += blockCols {
		j1 := min(j0+blockCols, p.c.Cols)
		for k0 := 0; k0 < p.a.Cols; k0 += blockDepth {
			k1 := min(k0+blockDepth, p.a.Cols)
			var panels []T
			if p.packed != nil {
				panels = p.packed.panels[packedLen[T](k0, p.c.Cols)+j0*(k1-k0):]
			} else {
				panels = grow(&s.b, packedLen[T](k1-k0, j1-j0))
				packPanels(panels, p.b.Slice(k0, k1, j0, j1))
			}
			p.multiplyBlock(s, panels, k0, k1, j0, j1)
		}
	}
	s.release()
}

// multiplyBlock adds to C the share of B's rows [k0, k1) and columns [j0, j1).
func (p *product[T]) multiplyBlock(s *scratch[T], panels []T, k0, k1, j0, j1 int) {
	k, beta, first := k1-k0, p.beta, 0
	if k0 > 0 {
		beta = 1
	}
	if p.lower {
		first = j0
	}
	for i := first; i < p.c.Rows; i += blockRows {
		m, end := min(blockRows, p.c.Rows-i), j1
		if p.lower {
			end = min(j1, i+m)
		}
		a, aStride := p.a.Data[p.a.index(i, k0):], p.a.Stride
		if p.a.transposed {
			rows := grow(&s.a, m*k)
			transpose(k, m, a, aStride, rows, k)
			a, aStride = rows, k
		}
		var splats []T
		if worthSplatting[T](end - j0) {
			splats = splatRows(&s.splats, m, k, a, aStride)
		}
		for j := j0; j < end; j += panelWidth[T]() {
			skip, n := 0, min(panelWidth[T](), j1-j)
			if p.lower {
				skip = max(0, j-i) / 12 * 12
			}
			b, c := panels[(j-j0)*k:], p.c.Data[(i+skip)*p.c.Stride+j:]
			if splats != nil && n == panelWidth[T]() {
				multiplySplats(p.arithmetic, m-skip, k, p.alpha, splats[skip*k*lanesOf[T]():], b, beta, c, p.c.Stride)
			} else {
				s.multiply(p.arithmetic, m-skip, k, n, p.alpha, a[skip*aStride:], aStride, b, beta, c, p.c.Stride)
			}
		}
	}
}

// multiply is multiplyPanel for any n. If C's rows end within a vector, it
// works on a padded copy.
func (s *scratch[T]) multiply(how arithmetic, m, k, n int, alpha T, a []T, aStride int, b []T, beta T, c []T, cStride int) {
	width := roundUp(n, lanesOf[T]())
	if n == width {
		multiplyPanel(how, m, k, n, alpha, a, aStride, b, beta, c, cStride)
		return
	}
	padded := grow(&s.c, m*width)
	if beta != 0 {
		clear(padded)
		copyRows(m, n, c, cStride, padded, width)
	}
	multiplyPanel(how, m, k, width, alpha, a, aStride, b, beta, padded, width)
	copyRows(m, n, padded, width, c, cStride)
}
