package tablefit

import (
	"math"
	"slices"

	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

// triangle is the R of a QR factorization of [Ξ y], taken a block of rows at a
// time. It is all that least squares needs of those rows, however many they
// are: ‖Ξq − y‖ = ‖R·(q, −1)‖.
type triangle struct {
	r       linalg.Matrix
	block   linalg.Matrix // rows that wait, each as a column
	waiting int
	rows    int
}

func newTriangle(terms int) *triangle {
	const blockRows = 128
	return &triangle{r: linalg.New(terms+1, terms+1), block: linalg.New(terms+1, blockRows)}
}

func (t *triangle) add(row []float64) {
	for j, value := range row {
		t.block.Data[j*t.block.Stride+t.waiting] = value
	}
	t.rows++
	if t.waiting++; t.waiting == t.block.Cols {
		t.flush()
	}
}

// merge adds the rows that another triangle stands for.
func (t *triangle) merge(other *triangle) {
	rows := t.rows + other.rows
	for i := range other.r.Rows {
		t.add(other.r.Row(i))
	}
	t.flush()
	t.rows = rows
}

// flush folds the waiting rows into R, by one Householder reflection for each column.
func (t *triangle) flush() {
	for j := range t.r.Rows {
		v, top := t.block.Row(j)[:t.waiting], t.r.Row(j)
		square := kernel.Dot(v, v)
		if square < 1e-280 {
			continue
		}
		diagonal := -math.Copysign(math.Sqrt(top[j]*top[j]+square), top[j])
		head := top[j] - diagonal // the reflection is along (head, v)
		for k := j + 1; k < len(top); k++ {
			below := t.block.Row(k)[:t.waiting]
			c := (head*top[k] + kernel.Dot(v, below)) / (diagonal * head)
			top[k] += c * head
			kernel.Axpy(c, v, below)
		}
		top[j] = diagonal
	}
	t.waiting = 0
}

// squaredError returns ‖Ξq − y‖², where the terms beyond q are left out.
func (t *triangle) squaredError(q []float64) (sum float64) {
	for i := range t.r.Rows {
		row := t.r.Row(i)
		residual := kernel.Dot(row[:len(q)], q) - row[len(row)-1]
		sum += residual * residual
	}
	return sum
}

// solver is a triangle without the terms that add nothing to earlier ones.
// Row i of r belongs to the term kept[i].
type solver struct {
	r    linalg.Matrix
	kept []int
}

// reduce turns t into a solver. It drops a term if less than rankCutoff of it
// is new, or if it is a multiple of a dropped term.
func (t *triangle) reduce(b *basis) solver {
	const rankCutoff = 1e-12
	s, dropped := solver{r: t.r}, make([]bool, len(b.lower))
	for j, steps := range b.lower {
		rank, whole, fresh := len(s.kept), 0.0, 0.0
		for i := range j + 1 {
			if whole = math.Hypot(whole, s.r.At(i, j)); i >= rank {
				fresh = math.Hypot(fresh, s.r.At(i, j))
			}
		}
		dropped[j] = rank == t.rows || fresh <= rankCutoff*whole
		for _, lower := range steps {
			dropped[j] = dropped[j] || dropped[lower.term]
		}
		if dropped[j] {
			continue
		}
		for i := rank + 1; i <= j; i++ {
			rotate(s.r.Row(rank)[j:], s.r.Row(i)[j:])
		}
		s.kept = append(s.kept, j)
	}
	return s
}

// rotate turns two rows so that the second starts with 0.
func rotate(a, b []float64) {
	if b[0] == 0 {
		return
	}
	length := math.Hypot(a[0], b[0])
	cos, sin := a[0]/length, b[0]/length
	for k := range a {
		a[k], b[k] = cos*a[k]+sin*b[k], cos*b[k]-sin*a[k]
	}
}

// rank returns the rank of the first terms.
func (s solver) rank(terms int) int {
	rank, _ := slices.BinarySearch(s.kept, terms)
	return rank
}

// solve returns the least-squares coefficients of the first terms.
func (s solver) solve(terms int) []float64 {
	z := make([]float64, s.rank(terms))
	for i := range z {
		z[i] = s.r.At(i, s.r.Cols-1)
	}
	return s.back(z, terms)
}

// back solves R·q = z.
func (s solver) back(z []float64, terms int) []float64 {
	q := make([]float64, terms)
	for i := len(z) - 1; i >= 0; i-- {
		j, row := s.kept[i], s.r.Row(i)
		q[j] = (z[i] - kernel.Dot(row[j+1:terms], q[j+1:])) / row[j]
	}
	return q
}

// correct solves RᵀR·q = g, which is ΞᵀΞ·q = g. It overwrites g.
func (s solver) correct(g []float64) []float64 {
	z := make([]float64, len(s.kept))
	for i, j := range s.kept {
		row := s.r.Row(i)
		z[i] = g[j] / row[j]
		kernel.Axpy(-z[i], row[j+1:len(g)], g[j+1:])
	}
	return s.back(z, len(g))
}
