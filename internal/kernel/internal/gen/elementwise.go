package main

import "example.com/polylab/internal/kernel/internal/asm"

// defineElementwise writes functions of each element of the whole vectors in n.
func defineElementwise(file *asm.File) {
	file.Func("multiplyEach", "n int, dst, x, y []float64", asm.F64, multiplyEach)
	const inPlace = "n int, x, constants unsafe.Pointer"
	file.Generic("clampEach", inPlace, clampEach)
	file.Generic("decayEach", inPlace, decayEach)
	file.Generic("sigmoidEach", inPlace, sigmoidEach)
	file.Generic("tanhEach", inPlace, tanhEach)
	file.Generic("hornerEach", "n int, dst, x unsafe.Pointer, degree int, top unsafe.Pointer, times int", hornerEach)
	file.Generic("keepActive", "n int, d, y unsafe.Pointer", keepActive)
}

func multiplyEach(f *asm.Func) {
	dst, x, y := f.Arg("dst"), f.Arg("x"), f.Arg("y")
	sweep(f, f.Arg("n"), []asm.Int{dst, x, y}, 4, func(_, offset int) {
		u, v := f.Vec(), f.Vec()
		f.Load(u, x, offset)
		f.Load(v, y, offset)
		f.Mul(u, u, v)
		f.Store(dst, offset, u)
	})
}

// constants returns registers that are filled with the first n of the kernel's constants.
func constants(f *asm.Func, n int) []asm.Vec {
	table, vs := f.Arg("constants"), f.Vecs(n)
	for i, v := range vs {
		f.Splat(v, table, i*f.Size)
	}
	return vs
}

func clampEach(f *asm.Func) {
	x, bounds, v := f.Arg("x"), constants(f, 2), f.Vec()
	sweep(f, f.Arg("n"), []asm.Int{x}, 4, func(_, offset int) {
		f.Load(v, x, offset)
		f.AtLeast(v, bounds[0])
		f.AtMost(v, bounds[1])
		f.Store(x, offset, v)
	})
}

func keepActive(f *asm.Func) {
	d, y, zero := f.Arg("d"), f.Arg("y"), f.Vec()
	f.Zero(zero)
	sweep(f, f.Arg("n"), []asm.Int{d, y}, 4, func(_, offset int) {
		u, active := f.Vec(), f.Vec()
		f.Load(u, d, offset)
		f.Load(active, y, offset)
		f.Less(active, zero, active)
		f.Do(bitAnd, u, u, active)
		f.Store(d, offset, u)
	})
}

// inGroups maps the vectors of x to those of dst, several at a time because
// each step of body waits for the one before.
func inGroups(f *asm.Func, dst asm.Int, size int, body func(results, inputs []asm.Vec)) {
	n, x := f.Arg("n"), f.Arg("x")
	for _, count := range []int{size, 1} {
		f.While(n, count*f.Lanes, func() {
			results, inputs := f.Vecs(count), f.Vecs(count)
			for i, v := range inputs {
				f.Load(v, x, i*f.Bytes)
			}
			body(results, inputs)
			for i, v := range results {
				f.Store(dst, i*f.Bytes, v)
			}
			f.Advance(x, count*f.Bytes)
			f.Advance(dst, count*f.Bytes)
		})
	}
}

// hornerStep sets sum = sum·z + the element at p + offset.
func hornerStep(f *asm.Func, sums, zs []asm.Vec, c asm.Vec, p asm.Int, offset int) {
	f.Splat(c, p, offset)
	for i, sum := range sums {
		f.Mul(sum, sum, zs[i])
		f.Add(sum, sum, c)
	}
}

// hornerEach reads the coefficients downwards from top. If times is 1, it multiplies dst by the results.
func hornerEach(f *asm.Func) {
	dst, times := f.Arg("dst"), f.Arg("times")
	inGroups(f, dst, 4, func(sums, zs []asm.Vec) {
		p, c := f.Arg("top"), f.Vec()
		for _, sum := range sums {
			f.Splat(sum, p, 0)
		}
		f.While(f.Arg("degree"), 1, func() {
			f.Advance(p, -f.Size)
			hornerStep(f, sums, zs, c, p, 0)
		})
		f.If(times, 1, func() {
			for i, sum := range sums {
				f.Load(c, dst, i*f.Bytes)
				f.Mul(sum, sum, c)
			}
		})
	})
}
