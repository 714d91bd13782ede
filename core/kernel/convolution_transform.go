package kernel

// lines is a view of a slice: element e of run r of line i is at
// data[i*line + r*step + e].
type lines struct {
	data       []float32
	line, step int
}

func (l lines) at(i int) []float32 { return l.data[i*l.line:] }

// cut returns the data, having checked that it holds so many lines and runs.
func (l lines) cut(count, runs, length int) []float32 {
	return l.data[:(count-1)*l.line+(runs-1)*l.step+length]
}

// transform is one of Winograd's small constant matrices.
type transform int

const (
	inputTransform   transform = iota // Bᵀ
	inputTransformT                   // B; it adds to its destination, because tiles overlap
	outputTransform                   // Aᵀ
	outputTransformT                  // A
)

var (
	inputMatrix = [points * points]float32{
		4, 0, -5, 0, 1, 0,
		0, -4, -4, 1, 1, 0,
		0, 4, -4, -1, 1, 0,
		0, -2, -1, 2, 1, 0,
		0, 2, -1, -2, 1, 0,
		0, 4, 0, -5, 0, 1,
	}
	outputMatrix = [2 * points]float32{
		1, 1, 1, 1, 1, 0,
		0, 1, -1, 2, -2, 1,
	}
	transforms = [...]Matrix[float32]{
		inputTransform:   {Rows: points, Cols: points, Stride: points, Data: inputMatrix[:]},
		inputTransformT:  {Rows: points, Cols: points, Stride: points, Data: inputMatrix[:], transposed: true},
		outputTransform:  {Rows: 2, Cols: points, Stride: points, Data: outputMatrix[:]},
		outputTransformT: {Rows: points, Cols: 2, Stride: points, Data: outputMatrix[:], transposed: true},
	}
)

// apply makes line i of dst Σ t[i][j]·(line j of src), one run after another.
// A run's length is a multiple of panel.
func (t transform) apply(dst, src lines, runs, length int) {
	m := &transforms[t]
	dst.data, src.data = dst.cut(m.Rows, runs, length), src.cut(m.Cols, runs, length)
	for r := range runs {
		for i := range m.Rows {
			sum := dst.at(i)[r*dst.step:][:length]
			if t != inputTransformT {
				clear(sum)
			}
			for j := range m.Cols {
				if factor := m.At(i, j); factor != 0 {
					Axpy(factor, src.at(j)[r*src.step:][:length], sum)
				}
			}
		}
	}
}
