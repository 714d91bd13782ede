package main

import "example.com/polylab/internal/kernel/internal/asm"

// defineOptimizer writes the updates of the whole vectors in n weights. Their
// twins give the formulas, and the order of the constants.
func defineOptimizer(file *asm.File) {
	file.Generic("penalizeEach", "n int, gradient, w, constants unsafe.Pointer", penalizeEach)
	file.Generic("momentumEach", "n int, w, gradient, m, constants unsafe.Pointer", momentumEach)
	file.Generic("adamEach", "n int, w, gradient, m, v, constants unsafe.Pointer", adamEach)
}

func penalizeEach(f *asm.Func) {
	g, w, c := f.Arg("gradient"), f.Arg("w"), constants(f, 2)
	l1, l2, zero := c[0], c[1], f.Vec()
	f.Zero(zero)
	sweep(f, f.Arg("n"), []asm.Int{g, w}, 2, func(_, offset int) {
		weight, up, down, sum := f.Vec(), f.Vec(), f.Vec(), f.Vec()
		f.Load(weight, w, offset)
		f.Less(up, zero, weight)
		f.Less(down, weight, zero)
		f.Do(bitAnd, up, up, l1)
		f.Do(bitAnd, down, down, l1)
		f.Sub(up, up, down)
		f.MulThenAdd(up, l2, weight)
		f.Load(sum, g, offset)
		f.Add(sum, sum, up)
		f.Store(g, offset, sum)
	})
}

// renew adds keep times the vector at p + offset to x, clears what is then below tiny, and stores x there.
func renew(f *asm.Func, x asm.Vec, p asm.Int, offset int, keep, tiny asm.Vec) {
	f.Scope(func() {
		t := f.Vec()
		f.Load(t, p, offset)
		f.MulThenAdd(x, keep, t)
		f.Abs(t, x)
		f.Less(t, t, tiny)
		f.Do(bitAnd, t, t, x)
		f.Do(bitXor, x, x, t)
		f.Store(p, offset, x)
	})
}

func momentumEach(f *asm.Func) {
	w, g, m, c := f.Arg("w"), f.Arg("gradient"), f.Arg("m"), constants(f, 4)
	tiny, shrink, minusRate, momentum := c[0], c[1], c[2], c[3]
	sweep(f, f.Arg("n"), []asm.Int{w, g, m}, 2, func(_, offset int) {
		step := f.Vec()
		f.Load(step, g, offset)
		renew(f, step, m, offset, momentum, tiny)
		f.Mul(step, step, minusRate)
		renew(f, step, w, offset, shrink, tiny)
	})
}

func adamEach(f *asm.Func) {
	w, g, m, v, c := f.Arg("w"), f.Arg("gradient"), f.Arg("m"), f.Arg("v"), constants(f, 8)
	tiny, shrink, minusRate, epsilon, beta1, rest1, beta2, rest2 := c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7]
	sweep(f, f.Arg("n"), []asm.Int{w, g, m, v}, 2, func(_, offset int) {
		step, square := f.Vec(), f.Vec()
		f.Load(step, g, offset)
		f.Mul(square, step, step)
		f.Mul(square, square, rest2)
		renew(f, square, v, offset, beta2, tiny)
		f.Mul(step, step, rest1)
		renew(f, step, m, offset, beta1, tiny)
		f.Sqrt(square, square)
		f.Add(square, square, epsilon)
		f.Div(step, step, square)
		f.Mul(step, step, minusRate)
		renew(f, step, w, offset, shrink, tiny)
	})
}
