package kernel

import (
	"math"
	"sync"

	"example.com/polylab/internal/parallel"
)

const (
	sparseVectors = 8                               // in a row of a sparse product's panel
	sparseWidth   = sparseVectors * vectorBytes / 8 // the same in elements
	sparseDepth   = 32 << 10 / (8 * sparseWidth)    // the most rows in such a panel, which then fills a first-level cache
	sparseShare   = 0.6                             // of the elements: if more are not 0, the dense product is quicker
)

// AddGramSparse adds AᵀA to C as [GemmLower] would, in a time that falls with the
// share of A that is 0. A must be finite and not transposed.
func AddGramSparse(a, c Matrix[float64]) {
	if a.transposed || c.transposed || c.Rows != a.Cols || c.Cols != a.Cols {
		panic("kernel: shapes do not match")
	}
	a.stored()
	c.stored()
	n := a.Cols
	whole := n - n%sparseWidth
	if whole == 0 || density(a) > sparseShare {
		GemmLower(1, a.T(), a, 1, c)
		return
	}
	columns := idleColumns.Get().(*sparseColumns)
	for k := 0; k < a.Rows; k += sparseDepth {
		block := a.Slice(k, min(k+sparseDepth, a.Rows), 0, n)
		columns.load(block)
		parallel.For(whole/sparseWidth, func(_, panel int) { columns.addPanel(block, panel*sparseWidth, c) })
	}
	idleColumns.Put(columns)
	rest := a.Slice(0, a.Rows, whole, n)
	GemmLower(1, rest.T(), rest, 1, c.Slice(whole, n, whole, n))
}

// density estimates from some columns the share of A that is not 0.
func density(a Matrix[float64]) float64 {
	filled, seen := 0, 0
	for i := range a.Rows {
		for j, row := i%31, a.Row(i); j < len(row); j += 31 {
			filled, seen = filled+nonzero(row[j]), seen+1
		}
	}
	return float64(filled) / float64(max(seen, 1))
}

// nonzero returns 0 for ±0 and otherwise 1, with no branch to mispredict.
func nonzero(x float64) int {
	size := math.Float64bits(x) &^ (1 << 63)
	return int(-size >> 63)
}

// sparseColumns lists the elements of a matrix that are not 0, column after column.
type sparseColumns struct {
	starts []int   // where each column's elements begin
	counts []int32 // how many it has
	places []int32 // an element's row, times sparseWidth
	values []float64
}

var idleColumns = sync.Pool{New: func() any { return new(sparseColumns) }}

func (s *sparseColumns) load(a Matrix[float64]) {
	starts, counts := grow(&s.starts, a.Cols), grow(&s.counts, a.Cols)
	places, values := grow(&s.places, a.Cols*sparseDepth), grow(&s.values, a.Cols*sparseDepth)
	n, data, stride, end := 0, a.Data, a.Stride, int32(a.Rows*sparseWidth)
	for j := range starts {
		starts[j] = n
		for place, at := int32(0), j; place < end; place, at = place+sparseWidth, at+stride {
			x := data[at]
			places[n], values[n] = place, x
			n += nonzero(x)
		}
		counts[j] = int32(n - starts[j])
	}
}

// addPanel adds to C the columns of AᵀA from j on that make one panel, from the diagonal down. s lists A.
func (s *sparseColumns) addPanel(a Matrix[float64], j int, c Matrix[float64]) {
	scratch := takeScratch[float64]()
	defer scratch.release()
	panel := View(a.Rows, sparseWidth, grow(&scratch.b, a.Rows*sparseWidth))
	Copy(panel, a.Slice(0, a.Rows, j, j+sparseWidth))
	places, values := s.places[s.starts[j]:], s.values[s.starts[j]:]
	if vectorized {
		sparsePanel64(a.Cols-j, s.counts[j:], places, values, panel.Data, c.Data[c.index(j, j):], 8*c.Stride)
		return
	}
	for i := j; i < a.Cols; i++ {
		sums, count := (*[sparseWidth]float64)(c.Row(i)[j:]), s.counts[i]
		for k, value := range values[:count] {
			for t, x := range (*[sparseWidth]float64)(panel.Data[places[k]:]) {
				sums[t] += value * x
			}
		}
		places, values = places[count:], values[count:]
	}
}
