package main

import (
	"slices"

	"example.com/polylab/core/kernel/internal/asm"
)

const panelParams = "m, k, width int, a unsafe.Pointer, aStride int, b, c unsafe.Pointer, cStride int"

// definePanel writes the kernels that set C = alpha·A·B + beta·C, where A is
// m×k and B is a packed panel of k rows, each width vectors long. C is read
// only if keep is 1.
func definePanel(file *asm.File) {
	for _, lane := range floats {
		file.Func(sized("panel", lane), panelParams+", keep int, alpha, beta "+lane.Type, lane, func(f *asm.Func) {
			// heights[w-1] is the height of a tile w vectors wide: as many sums as fit in registers.
			heights := []int{6, 6}
			if f.Wasm {
				heights = []int{6, 4, 3, 2}
			}
			width := f.Arg("width")
			for w, height := range slices.Backward(heights) {
				f.If(width, w+1, func() {
					panel(f, height, w+1, f.MulAdd, func(sums [][]asm.Vec, c, stride asm.Int) { blend(f, sums, c, stride) })
					f.Advance(width, -len(heights))
				})
			}
		})
	}
}

// panel emits the loop down a panel's rows in tiles, the last few in lower ones.
func panel(f *asm.Func, height, width int, mulAdd func(d, a, b asm.Vec), finish func(sums [][]asm.Vec, c, stride asm.Int)) {
	m, a, c := f.Arg("m"), f.Arg("a"), f.Arg("c")
	unroll := 4
	for h := height; h > 0; h, unroll = lower(h), 1 {
		f.While(m, h, func() {
			sums := make([][]asm.Vec, h)
			for i := range sums {
				sums[i] = f.Vecs(width)
				f.Zero(sums[i]...)
			}
			f.Scope(func() { tile(f, sums, f.Rows(a, f.Arg("aStride"), h), unroll, mulAdd) })
			finish(sums, c, f.Arg("cStride"))
		})
	}
}

// lower returns the tile height to try after h: 6, 4, 2, 1, 0 or 3, 2, 1, 0.
func lower(h int) int { return max(h-2, min(h-1, 2)) }

// tile adds the product of some rows of A and the panel to sums.
func tile(f *asm.Func, sums [][]asm.Vec, rows []asm.Int, unroll int, mulAdd func(d, a, b asm.Vec)) {
	k, b, width := f.Arg("k"), f.Arg("b"), len(sums[0])
	for _, steps := range slices.Compact([]int{unroll, 1}) {
		f.While(k, steps, func() {
			for p := range steps {
				f.Scope(func() {
					outer(f, sums, mulAdd,
						func(v asm.Vec, i int) { f.Splat(v, rows[i], p*f.Size) },
						func(v asm.Vec, j int) { f.Load(v, b, (p*width+j)*f.Bytes) })
				})
			}
			for _, row := range rows {
				f.Advance(row, steps*f.Size)
			}
			f.Advance(b, steps*width*f.Bytes)
		})
	}
}

// outer emits sums[i][j] += left(i)·right(j). It holds the shorter side in
// registers and streams the other through one.
func outer(f *asm.Func, sums [][]asm.Vec, mulAdd func(d, a, b asm.Vec), left, right func(asm.Vec, int)) {
	short, long := len(sums[0]), len(sums)
	sum := func(s, l int) asm.Vec { return sums[l][s] }
	if long < short {
		short, long, left, right = long, short, right, left
		sum = func(s, l int) asm.Vec { return sums[s][l] }
	}
	held, streamed := f.Vecs(short), f.Vec()
	for s, v := range held {
		right(v, s)
	}
	for l := range long {
		left(streamed, l)
		for s, v := range held {
			mulAdd(sum(s, l), streamed, v)
		}
	}
}

// blend stores alpha·sums + beta·C in a tile of C, and moves c below it.
func blend(f *asm.Func, sums [][]asm.Vec, c, stride asm.Int) {
	factor, old := f.Vec(), f.Vec()
	f.SplatArg(factor, "alpha")
	for _, sum := range slices.Concat(sums...) {
		f.Mul(sum, sum, factor)
	}
	f.If(f.Arg("keep"), 1, func() {
		f.SplatArg(factor, "beta")
		p := f.Copy(c)
		for _, row := range sums {
			for j, sum := range row {
				f.Load(old, p, j*f.Bytes)
				f.MulAdd(sum, old, factor)
			}
			f.AdvanceBy(p, stride)
		}
	})
	store(f, sums, c, stride)
}

// store writes sums to a tile of C, and moves c below it.
func store(f *asm.Func, sums [][]asm.Vec, c, stride asm.Int) {
	for _, row := range sums {
		for j, sum := range row {
			f.Store(c, j*f.Bytes, sum)
		}
		f.AdvanceBy(c, stride)
	}
}
