package main

import "example.com/polylab/internal/kernel/internal/asm"

// These repeat kernel.PairLanes and windowLanes.
const (
	pairLanes   = 12
	windowLanes = 8
)

// definePairs writes the kernels for products of nearby pixels.
func definePairs(file *asm.File) {
	const terms = "pixels int, lit []int32, count int, steps []int32"
	file.Func("pairDot32", "sum, weights, x []float32, "+terms, asm.F32, pairDot)
	file.Func("pairAxpy64", "alpha, weights, x []float64, "+terms, asm.F64, pairAxpy)
	file.Func("windowRow64", "n, reach int, sums, a, b, v, enter, ahead, behind, lagged *float64", asm.F64, windowRow)
}

// laneOffsets returns where the vectors lie that cover n elements. The last may overlap.
func laneOffsets(f *asm.Func, n int) (offsets []int) {
	for i := 0; i < n; i += f.Lanes {
		offsets = append(offsets, min(i, n-f.Lanes)*f.Size)
	}
	return offsets
}

// locate sets d to the address of element i of base, for the int32 i at index + offset.
func locate(f *asm.Func, d, base, index asm.Int, offset int) {
	f.Emit("Get %[3]s; I32WrapI64; I64Load32U $%[4]d; I64Const $%[5]d; I64Mul; Get %[2]s; I64Add; Set %[1]s",
		"MOVL %[4]d(%[3]s), AX; LEAQ (%[2]s)(AX*%[5]d), %[1]s", d, base, index, offset, f.Size)
}

// eachLit emits a loop over the lit pixels. body gets the pixel's value, and a
// way to loop over its neighbours' values and the addresses of their weights.
func eachLit(f *asm.Func, body func(value asm.Vec, neighbours func(func(value asm.Vec, w asm.Int, offset int)))) {
	lit, x, weights := f.Arg("lit"), f.Arg("x"), f.Arg("weights")
	f.While(f.Arg("pixels"), 1, func() {
		pixel, other, w, value := f.Int(), f.Int(), f.Int(), f.Vec()
		count, steps := f.Arg("count"), f.Arg("steps")
		locate(f, pixel, x, lit, 0)
		f.Emit("Get %[2]s; I32WrapI64; I64Load32U $0; Get %[3]s; I64Mul; I64Const $%[4]d; I64Mul; Set %[1]s",
			"MOVL (%[2]s), %[1]s; IMULQ %[3]s, %[1]s; IMULQ $%[4]d, %[1]s", w, lit, count, pairLanes*f.Size)
		f.AdvanceBy(w, weights)
		f.Splat(value, pixel, 0)
		body(value, func(term func(asm.Vec, asm.Int, int)) {
			for _, unroll := range []int{7, 1} {
				f.While(count, unroll, func() {
					neighbour := f.Vec()
					for k := range unroll {
						locate(f, other, pixel, steps, 4*k)
						f.Splat(neighbour, other, 0)
						f.Scope(func() { term(neighbour, w, k*pairLanes*f.Size) })
					}
					f.Advance(steps, 4*unroll)
					f.Advance(w, unroll*pairLanes*f.Size)
				})
			}
		})
		f.Advance(lit, 4)
	})
}

func pairDot(f *asm.Func) {
	offsets := laneOffsets(f, pairLanes)
	sums := f.Vecs(len(offsets))
	f.Zero(sums...)
	eachLit(f, func(value asm.Vec, neighbours func(func(asm.Vec, asm.Int, int))) {
		inner, weight := f.Vecs(len(offsets)), f.Vec()
		f.Zero(inner...)
		neighbours(func(neighbour asm.Vec, w asm.Int, at int) {
			for j, offset := range offsets {
				f.Load(weight, w, at+offset)
				f.MulAdd(inner[j], neighbour, weight)
			}
		})
		for j, sum := range sums {
			f.MulAdd(sum, value, inner[j])
		}
	})
	out := f.Arg("sum")
	for j, offset := range offsets {
		f.Store(out, offset, sums[j])
	}
}

func pairAxpy(f *asm.Func) {
	alpha := f.Arg("alpha")
	eachLit(f, func(value asm.Vec, neighbours func(func(asm.Vec, asm.Int, int))) {
		scaled, weight := f.Vecs(pairLanes/f.Lanes), f.Vec()
		for j, v := range scaled {
			f.Load(v, alpha, j*f.Bytes)
			f.Mul(v, v, value)
		}
		neighbours(func(neighbour asm.Vec, w asm.Int, at int) {
			for j, v := range scaled {
				f.Load(weight, w, at+j*f.Bytes)
				f.MulAdd(weight, neighbour, v)
				f.Store(w, at+j*f.Bytes, weight)
			}
		})
	})
}

func windowRow(f *asm.Func) {
	subtract := asm.Op{V128: "F64x2Sub", AVX2: "VSUBPD"}
	out, sums, u, w := f.Arg("sums"), f.Vecs(windowLanes/f.Lanes), f.Vec(), f.Vec()
	// pass adds up sums over n pixels, onto those at out.
	pass := func(n asm.Int, pointers []asm.Int, before func(), body func(j, offset int)) {
		for j, sum := range sums {
			f.Load(sum, out, j*f.Bytes)
		}
		f.While(n, 1, func() {
			before()
			for j := range sums {
				body(j, j*f.Bytes)
			}
			for _, p := range pointers {
				f.Advance(p, windowLanes*f.Size)
			}
		})
		for j, sum := range sums {
			f.Store(out, j*f.Bytes, sum)
		}
		f.Advance(out, windowLanes*f.Size)
	}
	f.Scope(func() {
		a, b, v, enter, pixel, p := f.Arg("a"), f.Arg("b"), f.Arg("v"), f.Arg("enter"), f.Vec(), f.Vec()
		pass(f.Arg("n"), []asm.Int{b, v, enter}, func() { f.Splat(pixel, a, 0); f.Advance(a, f.Size) }, func(j, offset int) {
			f.Load(p, b, offset)
			f.Mul(p, p, pixel)
			f.Add(sums[j], sums[j], p)
			f.Load(u, enter, offset)
			f.Store(enter, offset, p)
			f.Do(subtract, p, p, u)
			f.Load(w, v, offset)
			f.Add(w, w, p)
			f.Store(v, offset, w)
		})
	})
	n, ahead, behind, v, h := f.Arg("n"), f.Arg("ahead"), f.Arg("behind"), f.Arg("lagged"), f.Vecs(len(sums))
	f.AdvanceBy(n, f.Arg("reach"))
	f.Zero(h...)
	pass(n, []asm.Int{ahead, behind, v}, func() {}, func(j, offset int) {
		f.Load(u, ahead, offset)
		f.Load(w, behind, offset)
		f.Do(subtract, u, u, w)
		f.Add(h[j], h[j], u)
		f.Load(w, v, offset)
		f.MulAdd(sums[j], h[j], w)
	})
}
