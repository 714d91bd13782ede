package main

import "example.com/polylab/internal/kernel/internal/asm"

// pairLanes repeats kernel.PairLanes.
const pairLanes = 12

// definePairs writes the kernels for products of nearby pixels.
func definePairs(file *asm.File) {
	const terms = "pixels int, lit []int32, count int, steps []int32"
	file.Func("pairDot32", "sum, weights, x []float32, "+terms, asm.F32, pairDot)
	file.Func("pairAxpy64", "alpha, weights, x []float64, "+terms, asm.F64, pairAxpy)
	file.Generic("findLit", "n int, image []uint8, unit, x unsafe.Pointer, lit []int32, count *int", findLit)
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

// findLit looks up each pixel's value, and lists those that are not 0. Every index is
// written, and the list grows past it only if the pixel is lit, so there is no branch to mispredict.
func findLit(f *asm.Func) {
	n, image, unit, x, end := f.Arg("n"), f.Arg("image"), f.Arg("unit"), f.Arg("x"), f.Arg("lit")
	first, index, pixel, value := f.Copy(end), f.Int(), f.Int(), f.Int()
	f.Emit("I64Const $0; Set %[1]s", "XORQ %[1]s, %[1]s", index)
	for _, unroll := range []int{8, 1} {
		f.While(n, unroll, func() {
			for k := range unroll {
				f.Emit("Get %[2]s; I32WrapI64; I64Load8U $%[3]d; Set %[1]s", "MOVBQZX %[3]d(%[2]s), %[1]s", pixel, image, k)
				f.Emit("Get %[3]s; I64Const $%[4]d; I64Mul; Get %[2]s; I64Add; Set %[1]s",
					"LEAQ (%[2]s)(%[3]s*%[4]d), %[1]s", value, unit, pixel, f.Size)
				f.CopyElement(x, k*f.Size, value, 0)
				f.Emit("Get %[1]s; I32WrapI64; Get %[2]s; I64Store32 $0", "MOVL %[2]s, (%[1]s)", end, index)
				f.Emit("Get %[2]s; I64Const $255; I64Add; I64Const $8; I64ShrU; I64Const $2; I64Shl; Get %[1]s; I64Add; Set %[1]s",
					"ADDQ $255, %[2]s; SHRQ $8, %[2]s; LEAQ (%[1]s)(%[2]s*4), %[1]s", end, pixel)
				f.Advance(index, 1)
			}
			f.Advance(image, unroll)
			f.Advance(x, unroll*f.Size)
		})
	}
	f.Emit("Get %[1]s; I32WrapI64; Get %[2]s; Get %[3]s; I64Sub; I64Const $2; I64ShrU; I64Store $0",
		"SUBQ %[3]s, %[2]s; SHRQ $2, %[2]s; MOVQ %[2]s, (%[1]s)", f.Arg("count"), end, first)
}
