package main

import (
	"fmt"

	"example.com/polylab/internal/kernel/internal/asm"
)

var floats = []asm.Lane{asm.F32, asm.F64}

// sized appends a lane's width in bits to a name.
func sized(name string, lane asm.Lane) string { return fmt.Sprint(name, 8*lane.Size) }

// defineCopy writes the kernels that copy or transpose a rows×cols matrix src.
func defineCopy(file *asm.File) {
	const params = "rows, cols int, src unsafe.Pointer, srcStride int, dst unsafe.Pointer, dstStride int"
	for _, lane := range floats {
		file.Func(sized("copyRows", lane), params, lane, copyRows)
		file.Func(sized("transpose", lane), params, lane, transpose)
	}
}

func copyRows(f *asm.Func) {
	rows, src, srcStride, dst, dstStride := f.Arg("rows"), f.Arg("src"), f.Arg("srcStride"), f.Arg("dst"), f.Arg("dstStride")
	f.While(rows, 1, func() {
		cols, from, to := f.Arg("cols"), f.Rows(src, srcStride, 1)[0], f.Rows(dst, dstStride, 1)[0]
		v := f.Vec()
		sweep(f, cols, []asm.Int{from, to}, 64/f.Bytes, func(_, offset int) {
			f.Load(v, from, offset)
			f.Store(to, offset, v)
		})
		f.While(cols, 1, func() {
			f.CopyElement(to, 0, from, 0)
			f.Advance(from, f.Size)
			f.Advance(to, f.Size)
		})
	})
}

// transpose moves single elements, because Go 1.27.3 cannot assemble a shuffle.
func transpose(f *asm.Func) {
	rows, src, dst, dstStride := f.Arg("rows"), f.Arg("src"), f.Arg("dst"), f.Arg("dstStride")
	srcStride := f.Arg("srcStride")
	for _, height := range []int{4, 1} {
		f.While(rows, height, func() {
			cols, from, to := f.Arg("cols"), f.Rows(src, srcStride, height), f.Copy(dst)
			for _, width := range []int{4, 1} {
				f.While(cols, width, func() {
					for j := range width {
						for i, row := range from {
							f.CopyElement(to, i*f.Size, row, j*f.Size)
						}
						f.AdvanceBy(to, dstStride)
					}
					for _, row := range from {
						f.Advance(row, width*f.Size)
					}
				})
			}
			f.Advance(dst, height*f.Size)
		})
	}
}
