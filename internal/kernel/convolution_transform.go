package kernel

import "example.com/polylab/internal/kernel/internal/winograd"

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

var transformKernels = [...]func(runs, length int, dst []float32, dstLine, dstStep int, src []float32, srcLine, srcStep int){
	winograd.Input:      winogradInput,
	winograd.InputBack:  winogradInputBack,
	winograd.Output:     winogradOutput,
	winograd.OutputBack: winogradOutputBack,
}

// transform makes line i of dst Σ t[i][j]·(line j of src), one run after
// another. A run's length is a multiple of channelBlock.
func transform(t winograd.Transform, dst, src lines, runs, length int) {
	rows, cols := t.Shape()
	dst.data, src.data = dst.cut(rows, runs, length), src.cut(cols, runs, length)
	if vectorized {
		transformKernels[t](runs, length, dst.data, 4*dst.line, 4*dst.step, src.data, 4*src.line, 4*src.step)
		return
	}
	for r := range runs {
		for i := range rows {
			sum := dst.at(i)[r*dst.step:][:length]
			if !t.Adds() {
				clear(sum)
			}
			for j := range cols {
				if factor := t.At(i, j); factor != 0 {
					Axpy(factor, src.at(j)[r*src.step:][:length], sum)
				}
			}
		}
	}
}
