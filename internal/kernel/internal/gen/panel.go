package main

import (
	"math"
	"slices"

	"example.com/polylab/internal/kernel/internal/asm"
)

// definePanel writes the kernels that set C = alpha·A·B + beta·C, where A is
// m×k and B is a packed panel of k rows, each width vectors long. C is read
// only if keep is 1. The splat kernels exist only in WebAssembly, and the
// unfused ones only on AVX2.
func definePanel(file *asm.File) {
	const operands = "a unsafe.Pointer, aStride int, b, c unsafe.Pointer, cStride, keep int, alpha, beta "
	for _, kind := range []struct {
		suffix string
		lane   asm.Lane
		shorts bool
	}{{"32", asm.F32, false}, {"64", asm.F64, false}, {"16", asm.F32, true}} {
		params := operands + kind.lane.Type
		file.Func("panel"+kind.suffix, "m, k, width int, "+params, kind.lane, func(f *asm.Func) { anyPanel(f, tiling{shorts: kind.shorts}) })
		file.Func("splatPanel"+kind.suffix, "m, k int, "+params, kind.lane, func(f *asm.Func) {
			if f.Wasm {
				tiling{height: 2, width: 4, unroll: 8, splatted: true, shorts: kind.shorts}.panel(f)
			}
		})
	}
	for _, lane := range floats {
		file.Func(sized("unfusedPanel", lane), "m, k, width int, "+operands+lane.Type, lane, func(f *asm.Func) {
			if !f.Wasm {
				anyPanel(f, tiling{unfused: true})
			}
		})
		file.Func(sized("splatRows", lane), "rows, cols int, src unsafe.Pointer, stride int, dst unsafe.Pointer", lane, splatRows)
	}
	file.Func("roundToShorts", "n int, x, dst []float32, scale float32", asm.F32, roundToShorts)
}

// tiling says how a panel is multiplied.
type tiling struct {
	height, width int  // in rows and vectors: as many sums as fit in registers
	unroll        int  // steps of k in one pass of the loop
	splatted      bool // each element of A already fills a vector
	shorts        bool // each element of A and B is two int16s
	unfused       bool // each product is rounded before it is added
}

func anyPanel(f *asm.Func, t tiling) {
	heights := []int{6, 6} // by width
	if f.Wasm {
		heights = []int{6, 4, 3, 2}
	}
	width := f.Arg("width")
	for w := len(heights); w > 0; w-- {
		f.If(width, w, func() {
			t.height, t.width, t.unroll = heights[w-1], w, 4
			t.panel(f)
			f.Advance(width, -w)
		})
	}
}

// roundToShorts rounds scale·x to int16s, and packs each two vectors of the n
// elements into one.
func roundToShorts(f *asm.Func) {
	n, x, dst := f.Arg("n"), f.Arg("x"), f.Arg("dst")
	scale, shifter, lowBits, halves := f.Vec(), f.Vec(), f.Vec(), f.Vecs(2)
	f.SplatArg(scale, "scale")
	f.SplatBits(shifter, math.Float32bits(3<<22)) // adding it leaves the nearest integer in a float's low bits
	f.SplatBits(lowBits, 0xffff)
	f.While(n, 2*f.Lanes, func() {
		for i, v := range halves {
			f.Load(v, x, i*f.Bytes)
			f.Mul(v, v, scale)
			f.Add(v, v, shifter)
		}
		f.Do(bitAnd, halves[0], halves[0], lowBits)
		f.ShiftLeft(halves[1], 16)
		f.Do(bitXor, halves[0], halves[0], halves[1])
		f.Store(dst, 0, halves[0])
		f.Advance(x, 2*f.Bytes)
		f.Advance(dst, f.Bytes)
	})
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
			if t.shorts {
				for _, sum := range slices.Concat(sums...) {
					f.Emit("Get %[1]s; F32x4ConvertI32x4S; Set %[1]s", "VCVTDQ2PS %[1]s, %[1]s", sum)
				}
			}
			blend(f, sums, c, f.Arg("cStride"))
		})
	}
}

// lower returns the tile height to try after h: 6, 4, 2, 1, 0 or 3, 2, 1, 0.
func lower(h int) int { return max(h-2, min(h-1, 2)) }

// tile adds the product of some rows of A and the panel to sums.
func (t tiling) tile(f *asm.Func, sums [][]asm.Vec, rows []asm.Int) {
	k, b := f.Arg("k"), f.Arg("b")
	mulAdd, read, size := f.MulAdd, f.Splat, f.Size
	if t.shorts {
		mulAdd = f.DotAdd
	}
	if t.unfused {
		mulAdd = f.MulThenAdd
	}
	if t.splatted {
		read, size = f.Load, f.Bytes
	}
	for _, steps := range slices.Compact([]int{t.unroll, 1}) {
		f.While(k, steps, func() {
			for p := range steps {
				f.Scope(func() {
					outer(f, sums, mulAdd,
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
