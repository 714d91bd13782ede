package main

import "example.com/polylab/internal/kernel/internal/asm"

// sweep emits a pass over the whole vectors in n elements, unroll at a time
// and then singly. body handles the ith vector of a step, at the given offset
// from the pointers. Afterwards n and the pointers describe what is left.
func sweep(f *asm.Func, n asm.Int, pointers []asm.Int, unroll int, body func(i, offset int)) {
	for _, count := range []int{unroll, 1} {
		f.While(n, count*f.Lanes, func() {
			for i := range count {
				f.Scope(func() { body(i, i*f.Bytes) })
			}
			for _, p := range pointers {
				f.Advance(p, count*f.Bytes)
			}
		})
	}
}

// defineVector writes the kernels that pass once over the whole vectors in n elements.
func defineVector(file *asm.File) {
	for _, lane := range floats {
		file.Func(sized("dot", lane), "n int, x, y, sums unsafe.Pointer", lane, dot)
		file.Func(sized("axpy", lane), "n int, x, y unsafe.Pointer, alpha "+lane.Type, lane, axpy)
		file.Func(sized("scale", lane), "n int, x unsafe.Pointer, alpha "+lane.Type, lane, scale)
		file.Func(sized("weighRows", lane), "rows, n int, a unsafe.Pointer, stride int, x, y unsafe.Pointer, alpha "+lane.Type, lane, weighRows)
	}
}

// dot stores one vector of partial sums.
func dot(f *asm.Func) {
	n, x, y, sums := f.Arg("n"), f.Arg("x"), f.Arg("y"), f.Vecs(4)
	f.Zero(sums...)
	sweep(f, n, []asm.Int{x, y}, len(sums), func(i, offset int) {
		u, v := f.Vec(), f.Vec()
		f.Load(u, x, offset)
		f.Load(v, y, offset)
		f.MulAdd(sums[i], u, v)
	})
	for _, sum := range sums[1:] {
		f.Add(sums[0], sums[0], sum)
	}
	f.Store(f.Arg("sums"), 0, sums[0])
}

func axpy(f *asm.Func) {
	n, x, y, alpha := f.Arg("n"), f.Arg("x"), f.Arg("y"), f.Vec()
	f.SplatArg(alpha, "alpha")
	sweep(f, n, []asm.Int{x, y}, 4, func(_, offset int) {
		u, v := f.Vec(), f.Vec()
		f.Load(u, x, offset)
		f.Load(v, y, offset)
		f.MulAdd(v, alpha, u)
		f.Store(y, offset, v)
	})
}

func scale(f *asm.Func) {
	n, x, alpha := f.Arg("n"), f.Arg("x"), f.Vec()
	f.SplatArg(alpha, "alpha")
	sweep(f, n, []asm.Int{x}, 4, func(_, offset int) {
		v := f.Vec()
		f.Load(v, x, offset)
		f.Mul(v, v, alpha)
		f.Store(x, offset, v)
	})
}

// weighRows adds alpha·Σ x[i]·(row i of A) to y, four rows to a pass.
func weighRows(f *asm.Func) {
	rows, a, stride, x, alpha := f.Arg("rows"), f.Arg("a"), f.Arg("stride"), f.Arg("x"), f.Vec()
	f.SplatArg(alpha, "alpha")
	for _, height := range []int{4, 1} {
		f.While(rows, height, func() {
			from, factors, y := f.Rows(a, stride, height), f.Vecs(height), f.Arg("y")
			for i, factor := range factors {
				f.Splat(factor, x, i*f.Size)
				f.Mul(factor, factor, alpha)
			}
			f.Advance(x, height*f.Size)
			sweep(f, f.Arg("n"), append(from, y), 4, func(_, offset int) {
				sum, v := f.Vec(), f.Vec()
				f.Load(sum, y, offset)
				for i, row := range from {
					f.Load(v, row, offset)
					f.MulAdd(sum, factors[i], v)
				}
				f.Store(y, offset, sum)
			})
		})
	}
}
