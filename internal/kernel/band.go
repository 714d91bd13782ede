package kernel

// Band is a matrix that is zero outside one run of elements in each row.
type Band struct {
	rows, cols int
	runs       []int32 // the first column and the length of each row's run
	values     []float32
}

// NewBand returns A without the zeros at the ends of its rows.
func NewBand(a Matrix[float32]) *Band {
	b := &Band{rows: a.Rows, cols: a.Cols}
	for i := range a.Rows {
		first, end := 0, a.Cols
		for end > 0 && a.At(i, end-1) == 0 {
			end--
		}
		for first < end && a.At(i, first) == 0 {
			first++
		}
		b.runs = append(b.runs, int32(first), int32(end-first))
		for j := first; j < end; j++ {
			b.values = append(b.values, a.At(i, j))
		}
	}
	return b
}

// Times sets Y = A·X, where the rows of X and of Y have width elements and lie
// one after another. They do not overlap.
func (b *Band) Times(y, x []float32, width int) {
	y, x = y[:b.rows*width:len(y)], x[:b.cols*width:len(x)]
	if vectorized && width >= lanesOf[float32]() {
		bandTimes32(b.rows, 4*width, y, x, b.values, b.runs)
		return
	}
	clear(y)
	values := b.values
	for i := range b.rows {
		first, length := int(b.runs[2*i]), int(b.runs[2*i+1])
		for j, v := range values[:length] {
			Axpy(v, x[(first+j)*width:][:width], y[i*width:])
		}
		values = values[length:]
	}
}
