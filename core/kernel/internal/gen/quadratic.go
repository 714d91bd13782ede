package main

import "example.com/polylab/core/kernel/internal/asm"

// defineQuadratic writes the kernels that form and pool products. Widths are in bytes.
func defineQuadratic(file *asm.File) {
	file.Func("quadratic32", "rows, width int, terms, z []float32, stride int", asm.F32, quadratic)
	file.Func("bandTimes32", "rows, width int, y, x, values []float32, runs []int32", asm.F32, bandTimes)
}

func quadratic(f *asm.Func) {
	terms, z, width, stride, factor := f.Arg("terms"), f.Arg("z"), f.Arg("width"), f.Arg("stride"), f.Vec()
	// run appends factor times the start of z. It writes whole vectors, whose
	// overhang the next run covers.
	run := func(length asm.Int) {
		n, from, to, v := f.Copy(length), f.Copy(z), f.Copy(terms), f.Vec()
		f.Advance(n, f.Bytes-f.Size)
		f.While(n, f.Bytes, func() {
			f.Load(v, from, 0)
			f.Mul(v, v, factor)
			f.Store(to, 0, v)
			f.Advance(from, f.Bytes)
			f.Advance(to, f.Bytes)
		})
		f.AdvanceBy(terms, length)
	}
	f.While(f.Arg("rows"), 1, func() {
		f.SplatBits(factor, 0x3f800000) // 1
		f.Scope(func() { run(width) })
		next, length := f.Copy(z), f.Int()
		f.Emit("I64Const $0; Set %[1]s", "MOVQ $0, %[1]s", length)
		f.While(f.Copy(width), f.Size, func() {
			f.Splat(factor, next, 0)
			f.Advance(next, f.Size)
			f.Advance(length, f.Size)
			run(length)
		})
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
