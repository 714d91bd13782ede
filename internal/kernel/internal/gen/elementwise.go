package main

import "example.com/polylab/internal/kernel/internal/asm"

// defineElementwise writes float64 functions of each element of the whole vectors in n.
func defineElementwise(file *asm.File) {
	file.Func("multiplyEach", "n int, dst, x, y []float64", asm.F64, multiplyEach)
	file.Func("clampEach", "n int, x []float64, low, high float64", asm.F64, clampEach)
	file.Func("hornerEach", "n int, x []float64, degree int, top *float64", asm.F64, hornerEach)
	file.Func("sigmoidEach", "n int, x, constants []float64", asm.F64, sigmoidEach)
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

// clampEach keeps a NaN, for which the two targets want opposite orders of operands.
func clampEach(f *asm.Func) {
	x, low, high, v := f.Arg("x"), f.Vec(), f.Vec(), f.Vec()
	f.SplatArg(low, "low")
	f.SplatArg(high, "high")
	sweep(f, f.Arg("n"), []asm.Int{x}, 4, func(_, offset int) {
		f.Load(v, x, offset)
		f.Emit("Get %[1]s; Get %[2]s; F64x2Pmax; Get %[3]s; F64x2Pmin; Set %[1]s", "VMAXPD %[1]s, %[2]s, %[1]s; VMINPD %[1]s, %[3]s, %[1]s", v, low, high)
		f.Store(x, offset, v)
	})
}

// inGroups replaces the vectors of x, several at a time because each step of
// body waits for the one before.
func inGroups(f *asm.Func, size int, body func(results, inputs []asm.Vec)) {
	n, x := f.Arg("n"), f.Arg("x")
	for _, count := range []int{size, 1} {
		f.While(n, count*f.Lanes, func() {
			results, inputs := f.Vecs(count), f.Vecs(count)
			for i, v := range inputs {
				f.Load(v, x, i*f.Bytes)
			}
			body(results, inputs)
			for i, v := range results {
				f.Store(x, i*f.Bytes, v)
			}
			f.Advance(x, count*f.Bytes)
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

// hornerEach reads the coefficients downwards from top.
func hornerEach(f *asm.Func) {
	inGroups(f, 4, func(sums, zs []asm.Vec) {
		p, c := f.Arg("top"), f.Vec()
		for _, sum := range sums {
			f.Splat(sum, p, 0)
		}
		f.While(f.Arg("degree"), 1, func() {
			f.Advance(p, -f.Size)
			hornerStep(f, sums, zs, c, p, 0)
		})
	})
}

// sigmoidEach writes exp(−z) as 2ᵏ·exp(−r), with k an integer and |r| ≤ ln 2/2.
// See sigmoidConstants for the order of the constants.
func sigmoidEach(f *asm.Func) {
	const log2e, shifter, ln2High, ln2Low, taylor, terms = 0, 1, 2, 3, 4, 14
	inGroups(f, 3, func(sums, rs []asm.Vec) {
		table, powers, c := f.Arg("constants"), f.Vecs(len(rs)), f.Vec()
		constant := func(i int) asm.Vec { f.Splat(c, table, i*f.Size); return c }
		for i, r := range rs {
			k := sums[i]
			f.Mul(k, r, constant(log2e))
			f.Add(powers[i], k, constant(shifter))
			f.Do(asm.Op{V128: "F64x2Sub", AVX2: "VSUBPD"}, k, powers[i], c)
			f.Emit("Get %[1]s; I32Const $52; I64x2Shl; Set %[1]s", "VPSLLQ $52, %[1]s, %[1]s", powers[i])
			f.MulAdd(r, k, constant(ln2High))
			f.MulAdd(r, k, constant(ln2Low))
			f.Splat(sums[i], table, (taylor+terms-1)*f.Size)
		}
		for t := terms - 2; t >= 0; t-- {
			hornerStep(f, sums, rs, c, table, (taylor+t)*f.Size)
		}
		for i, sum := range sums { // c is the series' first term, 1
			f.Mul(sum, sum, powers[i])
			f.Add(sum, sum, c)
			f.Do(asm.Op{V128: "F64x2Div", AVX2: "VDIVPD"}, sum, c, sum)
		}
	})
}
