package main

import (
	"math"
	"slices"

	"example.com/polylab/internal/kernel/internal/asm"
	"example.com/polylab/internal/kernel/internal/winograd"
)

// channelBlock is the kernel package's constant of that name.
const channelBlock = 16

// defineConvolution writes the gathered product and Winograd's transforms.
func defineConvolution(file *asm.File) {
	file.Func("gatherTiles", "m, k int, c, a, b []float32, rows, cols []int32, stride, keep int", asm.F32, gatherTiles)
	for t, name := range []string{
		winograd.Input: "Input", winograd.InputBack: "InputBack", winograd.Output: "Output", winograd.OutputBack: "OutputBack",
	} {
		const params = "runs, length int, dst []float32, dstLine, dstStep int, src []float32, srcLine, srcStep int"
		file.Func("winograd"+name, params, asm.F32, func(f *asm.Func) { winogradRuns(f, winograd.Transform(t)) })
	}
}

// gatherTiles multiplies m gathered rows of k elements by a block of columns,
// in tiles of eight vectors. It adds to C if keep is 1.
func gatherTiles(f *asm.Func) {
	width := channelBlock / f.Lanes
	m, c, rows, stride := f.Arg("m"), f.Arg("c"), f.Arg("rows"), f.Arg("stride")
	f.While(m, 8/width, func() {
		sums, starts := make([][]asm.Vec, 8/width), make([]asm.Int, 8/width)
		for i := range sums {
			sums[i], starts[i] = f.Vecs(width), f.Arg("a")
			f.Zero(sums[i]...)
			f.Scope(func() { f.AdvanceBy(starts[i], loadOffset(f, rows, i)) })
		}
		f.Advance(rows, 4*len(sums))
		f.Scope(func() {
			f.If(f.Arg("keep"), 1, func() {
				p := f.Copy(c)
				for _, row := range sums {
					for j, sum := range row {
						f.Load(sum, p, j*f.Bytes)
					}
					f.AdvanceBy(p, stride)
				}
			})
		})
		f.Scope(func() { gatherTile(f, sums, starts, stride) })
		store(f, sums, c, stride)
	})
}

func gatherTile(f *asm.Func, sums [][]asm.Vec, starts []asm.Int, stride asm.Int) {
	k, b, cols := f.Arg("k"), f.Arg("b"), f.Arg("cols")
	for _, steps := range []int{2, 1} { // unrolled further, older browsers run out of registers
		f.While(k, steps, func() {
			for p := range steps {
				f.Scope(func() {
					col := loadOffset(f, cols, p)
					outer(f, sums, f.MulAdd,
						func(v asm.Vec, i int) {
							f.Emit("Get %[2]s; Get %[3]s; I64Add; I32WrapI64; F32Load $0; F32x4Splat; Set %[1]s",
								"VBROADCASTSS (%[2]s)(%[3]s*1), %[1]s", v, starts[i], col)
						},
						func(v asm.Vec, j int) { f.Load(v, b, j*f.Bytes) })
				})
				f.AdvanceBy(b, stride)
			}
			f.Advance(cols, 4*steps)
		})
	}
}

// loadWord returns a new register holding the ith uint32 at p.
func loadWord(f *asm.Func, p asm.Int, i int) asm.Int {
	r := f.Int()
	f.Emit("Get %[2]s; I32WrapI64; I64Load32U $%[3]d; Set %[1]s", "MOVL %[3]d(%[2]s), %[1]s", r, p, 4*i)
	return r
}

// loadOffset is loadWord for an index of a float32, which it turns into bytes.
func loadOffset(f *asm.Func, p asm.Int, i int) asm.Int {
	r := loadWord(f, p, i)
	f.Emit("Get %[1]s; I64Const $2; I64Shl; Set %[1]s", "SHLQ $2, %[1]s", r)
	return r
}

// winogradRuns applies t to every vector of every run.
func winogradRuns(f *asm.Func, t winograd.Transform) {
	rows, cols := t.Shape()
	factors := map[float32]asm.Vec{}
	for e := range rows * cols {
		if v := t.At(e/cols, e%cols); factors[v] == "" && !slices.Contains([]float32{-1, 0, 1}, v) {
			factors[v] = f.Vec()
			f.SplatBits(factors[v], math.Float32bits(v))
		}
	}
	runs, dst, src, dstLine, srcLine := f.Arg("runs"), f.Arg("dst"), f.Arg("src"), f.Arg("dstLine"), f.Arg("srcLine")
	f.While(runs, 1, func() {
		to, from := f.Copy(dst), f.Copy(src)
		f.While(f.Arg("length"), f.Lanes, func() {
			in, sum, p := f.Vecs(cols), f.Vec(), f.Copy(from)
			for _, v := range in {
				f.Load(v, p, 0)
				f.AdvanceBy(p, srcLine)
			}
			f.Move(p, to)
			for i := range rows {
				if t.Adds() {
					f.Load(sum, p, 0)
				}
				f.Store(p, 0, winogradRow(f, t, i, sum, in, factors))
				f.AdvanceBy(p, dstLine)
			}
			f.Advance(to, f.Bytes)
			f.Advance(from, f.Bytes)
		})
		f.AdvanceBy(dst, f.Arg("dstStep"))
		f.AdvanceBy(src, f.Arg("srcStep"))
	})
}

// winogradRow returns the register that holds Σ t[i][j]·in[j], plus sum if t adds.
// No row starts with −1.
func winogradRow(f *asm.Func, t winograd.Transform, i int, sum asm.Vec, in []asm.Vec, factors map[float32]asm.Vec) asm.Vec {
	var total asm.Vec
	if t.Adds() {
		total = sum
	}
	for j, v := range in {
		switch factor := t.At(i, j); {
		case factor == 0:
			continue
		case factor == 1 && total == "":
			total = v
			continue
		case total == "":
			f.Mul(sum, v, factors[factor])
		case factor == 1:
			f.Add(sum, total, v)
		case factor == -1:
			f.Do(asm.Op{V128: "F32x4Sub", AVX2: "VSUBPS"}, sum, total, v)
		case total == sum:
			f.MulAdd(sum, v, factors[factor])
		default:
			f.Mul(sum, v, factors[factor])
			f.Add(sum, sum, total)
		}
		total = sum
	}
	return total
}
