package main

import (
	"slices"

	"example.com/polylab/core/kernel/internal/asm"
)

// definePanel writes the kernels that set C = alpha·A·B + beta·C, where A is
// m×k and B is a packed panel of k rows, each width vectors long. C is read
// only if keep is 1. The splat kernels exist only in WebAssembly.
func definePanel(file *asm.File) {
	for _, lane := range floats {
		params := "a unsafe.Pointer, aStride int, b, c unsafe.Pointer, cStride, keep int, alpha, beta " + lane.Type
		file.Func(sized("panel", lane), "m, k, width int, "+params, lane, anyPanel)
		file.Func(sized("splatPanel", lane), "m, k int, "+params, lane, splatPanel)
		file.Func(sized("splatRows", lane), "rows, cols int, src unsafe.Pointer, stride int, dst unsafe.Pointer", lane, splatRows)
	}
}

// tiling says how a panel is multiplied.
type tiling struct {
	height, width int  // in rows and vectors: as many sums as fit in registers
	unroll        int  // steps of k in one pass of the loop
	splatted      bool // each element of A already fills a vector
}

func anyPanel(f *asm.Func) {
	tilings := []tiling{{height: 6, width: 2, unroll: 4}, {height: 6, width: 1, unroll: 4}}
	if f.Wasm {
		tilings = []tiling{{height: 2, width: 4, unroll: 4}, {height: 3, width: 3, unroll: 4}, {height: 4, width: 2, unroll: 4}, {height: 6, width: 1, unroll: 4}}
	}
	width := f.Arg("width")
	for _, t := range tilings {
		f.If(width, t.width, func() {
			t.panel(f)
			f.Advance(width, -t.width)
		})
	}
}

// splatPanel multiplies a full panel by an A from splatRows.
func splatPanel(f *asm.Func) {
	if f.Wasm {
		tiling{height: 2, width: 4, unroll: 8, splatted: true}.panel(f)
	}
}

// splatRows writes one vector for each element of a matrix.
func splatRows(f *asm.Func) {
	if !f.Wasm {
		return
	}
	rows, src, stride, dst, v := f.Arg("rows"), f.Arg("src"), f.Arg("stride"), f.Arg("dst"), f.Vec()
	f.While(rows, 1, func() {
		cols, from := f.Arg("cols"), f.Rows(src, stride, 1)[0]
		for _, steps := range []int{8, 1} {
			f.While(cols, steps, func() {
				for p := range steps {
					f.Splat(v, from, p*f.Size)
					f.Store(dst, p*f.Bytes, v)
				}
				f.Advance(from, steps*f.Size)
				f.Advance(dst, steps*f.Bytes)
			})
		}
	})
}

// panel emits the loop down a panel's rows in tiles, the last few in lower ones.
func (t tiling) panel(f *asm.Func) {
	m, a, c := f.Arg("m"), f.Arg("a"), f.Arg("c")
	for ; t.height > 0; t.height, t.unroll = lower(t.height), 1 {
		f.While(m, t.height, func() {
			sums := make([][]asm.Vec, t.height)
			for i := range sums {
				sums[i] = f.Vecs(t.width)
				f.Zero(sums[i]...)
			}
			f.Scope(func() { t.tile(f, sums, f.Rows(a, f.Arg("aStride"), t.height)) })
			blend(f, sums, c, f.Arg("cStride"))
		})
	}
}

// lower returns the tile height to try after h: 6, 4, 2, 1, 0 or 3, 2, 1, 0.
func lower(h int) int { return max(h-2, min(h-1, 2)) }

// tile adds the product of some rows of A and the panel to sums.
func (t tiling) tile(f *asm.Func, sums [][]asm.Vec, rows []asm.Int) {
	k, b := f.Arg("k"), f.Arg("b")
	read, size := f.Splat, f.Size
	if t.splatted {
		read, size = f.Load, f.Bytes
	}
	for _, steps := range slices.Compact([]int{t.unroll, 1}) {
		f.While(k, steps, func() {
			for p := range steps {
				f.Scope(func() {
					outer(f, sums, f.MulAdd,
						func(v asm.Vec, i int) { read(v, rows[i], p*size) },
						func(v asm.Vec, j int) { f.Load(v, b, (p*t.width+j)*f.Bytes) })
				})
			}
			for _, row := range rows {
				f.Advance(row, steps*size)
			}
			f.Advance(b, steps*t.width*f.Bytes)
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
