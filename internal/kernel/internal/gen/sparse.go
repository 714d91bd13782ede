package main

import "example.com/polylab/internal/kernel/internal/asm"

// sparseVectors repeats the kernel's constant.
const sparseVectors = 8

func defineSparse(file *asm.File) {
	defineSparsePanel(file)
	file.Func("addLitProducts64", "n int, lit []int32, a, b []uint8, weights, sums []float64", asm.F64, addLitProducts)
}

func addLitProducts(f *asm.Func) {
	lit, a, b, sums, from := f.Arg("lit"), f.Arg("a"), f.Arg("b"), f.Arg("sums"), f.Arg("weights")
	weights := f.Vecs(pairLanes / f.Lanes)
	for j, w := range weights {
		f.Load(w, from, j*f.Bytes)
	}
	f.While(f.Arg("n"), 1, func() {
		i, other, product, sum := f.Int(), f.Int(), f.Vec(), f.Vec()
		f.Emit("Get %[2]s; I32WrapI64; I64Load32U $0; Set %[1]s", "MOVL (%[2]s), %[1]s", i, lit)
		f.Emit("Get %[2]s; Get %[1]s; I64Add; I32WrapI64; I32Load8U $0; Get %[3]s; Get %[1]s; I64Add; I32WrapI64; I32Load8U $0; I32Mul",
			"MOVBLZX (%[2]s)(%[1]s*1), AX; MOVBLZX (%[3]s)(%[1]s*1), %[4]s; IMULL %[4]s, AX", i, a, b, other)
		f.Emit("F64ConvertI32S; F64x2Splat; Set %[1]s", "VMOVD AX, X%[2]s; VCVTDQ2PD X%[2]s, X%[2]s; VBROADCASTSD X%[2]s, %[1]s", product, product[1:])
		f.Emit("Get %[1]s; I64Const $%[2]d; I64Mul; Set %[1]s", "IMULQ $%[2]d, %[1]s", i, pairLanes*f.Size)
		f.AdvanceBy(i, sums)
		for j, w := range weights {
			f.Load(sum, i, j*f.Bytes)
			f.MulAdd(sum, product, w)
			f.Store(i, j*f.Bytes, sum)
		}
		f.Advance(lit, 4)
	})
}

// defineSparsePanel writes the kernel that adds A·B to C, where B is a packed panel. Row i of A has
// counts[i] elements that are not 0. Each has a value, and the place in B of the row that it multiplies.
func defineSparsePanel(file *asm.File) {
	const params = "m int, counts, places []int32, values, b, c []float64, cStride int"
	file.Func("sparsePanel64", params, asm.F64, func(f *asm.Func) {
		counts, places, values := f.Arg("counts"), f.Arg("places"), f.Arg("values")
		b, c, stride := f.Arg("b"), f.Arg("c"), f.Arg("cStride")
		f.While(f.Arg("m"), 1, func() {
			count, row, sums, value, v := f.Int(), f.Int(), f.Vecs(sparseVectors), f.Vec(), f.Vec()
			f.Emit("Get %[2]s; I32WrapI64; I64Load32U $0; Set %[1]s", "MOVL (%[2]s), %[1]s", count, counts)
			f.Zero(sums...)
			f.While(count, 1, func() {
				locate(f, row, b, places, 0)
				f.Splat(value, values, 0)
				for j, sum := range sums {
					f.Load(v, row, j*f.Bytes)
					f.MulAdd(sum, v, value)
				}
				f.Advance(places, 4)
				f.Advance(values, f.Size)
			})
			for j, sum := range sums {
				f.Load(v, c, j*f.Bytes)
				f.Add(v, v, sum)
				f.Store(c, j*f.Bytes, v)
			}
			f.Advance(counts, 4)
			f.AdvanceBy(c, stride)
		})
	})
}
