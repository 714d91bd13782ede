package main

import (
	"fmt"

	"example.com/polylab/internal/kernel/internal/asm"
)

// defineQuadratic writes the kernels that form and pool products. Widths are in bytes.
func defineQuadratic(file *asm.File) {
	for _, k := range []int{4, 32} {
		file.Func(fmt.Sprint("quadraticOf", k), "rows int, terms, z []float32, stride int", asm.F32, func(f *asm.Func) { quadratic(f, k) })
		file.Func(fmt.Sprint("gradientOf", k), "rows int, dz, slopes, z []float32, stride int", asm.F32, func(f *asm.Func) { quadraticGradient(f, k) })
	}
	file.Func("projectFour", "across int, z, padded []float32, stride int, lines *float32", asm.F32, projectFour)
	file.Func("bandTimes32", "rows, width int, y, x, values []float32, runs []int32", asm.F32, bandTimes)
}

// projectFour writes a whole vector for each patch, and the next covers what overhangs.
func projectFour(f *asm.Func) {
	z, above, below, lines := f.Arg("z"), f.Arg("padded"), f.Arg("padded"), f.Arg("lines")
	f.AdvanceBy(below, f.Arg("stride"))
	w, pixel, sum := f.Vecs(5), f.Vec(), f.Vec()
	for i, v := range w {
		f.Load(v, lines, i*f.Bytes)
	}
	f.While(f.Arg("across"), 1, func() {
		f.While(f.Arg("across"), 1, func() {
			f.Splat(pixel, above, 0)
			f.Mul(sum, pixel, w[0])
			f.Add(sum, sum, w[4])
			for tap, row := range []asm.Int{above, below, below} {
				f.Splat(pixel, row, (tap+1)%2*f.Size)
				f.MulAdd(sum, pixel, w[tap+1])
			}
			f.Store(z, 0, sum)
			f.Advance(z, 4*f.Size)
			f.Advance(above, f.Size)
			f.Advance(below, f.Size)
		})
		f.Advance(above, f.Size)
		f.Advance(below, f.Size)
	})
}

// quadratic is unrolled for k variables, which stay in registers. It writes
// whole vectors, and each run of terms covers the overhang of the last.
func quadratic(f *asm.Func, k int) {
	terms, z, stride := f.Arg("terms"), f.Arg("z"), f.Arg("stride")
	row, factor, product := f.Vecs((k+f.Lanes-1)/f.Lanes), f.Vec(), f.Vec()
	f.While(f.Arg("rows"), 1, func() {
		for j, v := range row {
			f.Load(v, z, j*f.Bytes)
			f.Store(terms, j*f.Bytes, v)
		}
		written := k
		for a := range k {
			f.Splat(factor, z, a*f.Size)
			for j, v := range row[:a/f.Lanes+1] {
				f.Mul(product, factor, v)
				f.Store(terms, written*f.Size+j*f.Bytes, product)
			}
			written += a + 1
		}
		f.Advance(terms, written*f.Size)
		f.AdvanceBy(z, stride)
	})
}

func quadraticGradient(f *asm.Func, k int) {
	dz, slopes, z, stride := f.Arg("dz"), f.Arg("slopes"), f.Arg("z"), f.Arg("stride")
	sums, factor, slope := f.Vecs((k+f.Lanes-1)/f.Lanes), f.Vec(), f.Vec()
	f.While(f.Arg("rows"), 1, func() {
		for j, sum := range sums {
			f.Load(sum, slopes, j*f.Bytes)
		}
		next, left := f.Copy(z), count(f, k)
		f.While(left, 1, func() {
			f.Advance(slopes, k*f.Size)
			f.Splat(factor, next, 0)
			f.Advance(next, f.Size)
			for j, sum := range sums {
				f.Load(slope, slopes, j*f.Bytes)
				f.MulAdd(sum, factor, slope)
			}
		})
		for j, sum := range sums {
			f.Store(dz, j*f.Bytes, sum)
		}
		f.Advance(slopes, k*f.Size)
		f.Advance(dz, k*f.Size)
		f.AdvanceBy(z, stride)
	})
}

func bandTimes(f *asm.Func) {
	y, values, runs, width := f.Arg("y"), f.Arg("values"), f.Arg("runs"), f.Arg("width")
	loadRun := func(offset int) asm.Int {
		r := f.Int()
		f.Emit("Get %[2]s; I32WrapI64; I64Load32U $%[3]d; Set %[1]s", "MOVL %[3]d(%[2]s), %[1]s", r, runs, offset)
		return r
	}
	f.While(f.Arg("rows"), 1, func() {
		x, n, end := loadRun(0), f.Copy(width), f.Int()
		f.Emit("Get %[1]s; Get %[2]s; I64Mul; Set %[1]s", "IMULQ %[2]s, %[1]s", x, width)
		f.Scope(func() { f.AdvanceBy(x, f.Arg("x")) })
		// blend writes the next vectors of the row, and leaves end after the row's values.
		blend := func(vectors int) {
			sums, value, v, from := f.Vecs(vectors), f.Vec(), f.Vec(), f.Copy(x)
			f.Zero(sums...)
			f.Move(end, values)
			f.While(loadRun(4), 1, func() {
				f.Splat(value, end, 0)
				for j, sum := range sums {
					f.Load(v, from, j*f.Bytes)
					f.MulAdd(sum, value, v)
				}
				f.Advance(end, f.Size)
				f.AdvanceBy(from, width)
			})
			for j, sum := range sums {
				f.Store(y, j*f.Bytes, sum)
			}
			f.Advance(x, vectors*f.Bytes)
			f.Advance(y, vectors*f.Bytes)
		}
		for _, vectors := range []int{8, 3, 1} {
			f.While(n, vectors*f.Bytes, func() { blend(vectors) })
		}
		f.If(n, 1, func() { // step back, so that one last vector ends with the row
			f.Advance(n, -f.Bytes)
			f.AdvanceBy(x, n)
			f.AdvanceBy(y, n)
			blend(1)
		})
		f.Move(values, end)
		f.Advance(runs, 8)
	})
}
