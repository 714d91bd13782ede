package main

import (
	"slices"

	"example.com/polylab/internal/kernel/internal/asm"
)

// These repeat the kernel package's constants.
const (
	imageSide  = 28
	filterSide = 5
	paddedSide = imageSide + filterSide - 1
)

// definePooled writes a network's first stage, from bytes to the pooled map.
func definePooled(file *asm.File) {
	file.Func("spreadPixels", "dst []float32, image []uint8", asm.F32, spreadPixels)
	file.Func("convolveAndPool", "y, spread, w, bias []float32", asm.F32, convolveAndPool)
}

// spreadPixels writes a vector for each pixel, in rows of paddedSide vectors.
func spreadPixels(f *asm.Func) {
	dst, image, v := f.Arg("dst"), f.Arg("image"), f.Vec()
	f.While(count(f, imageSide), 1, func() {
		f.While(count(f, imageSide), 7, func() {
			for j := range 7 {
				f.Emit("Get %[2]s; I32WrapI64; I32Load8U $%[3]d; I32x4Splat; F32x4ConvertI32x4S; Set %[1]s",
					"MOVBLZX %[3]d(%[2]s), AX; VMOVD AX, X15; VPBROADCASTD X15, %[1]s; VCVTDQ2PS %[1]s, %[1]s", v, image, j)
				f.Store(dst, j*f.Bytes, v)
			}
			f.Advance(image, 7)
			f.Advance(dst, 7*f.Bytes)
		})
		f.Advance(dst, (paddedSide-imageSide)*f.Bytes)
	})
}

// convolveAndPool keeps in registers a pooling window's four sums, for two vectors of channels.
func convolveAndPool(f *asm.Func) {
	y, spread := f.Arg("y"), f.Arg("spread")
	f.While(count(f, imageSide), 2, func() {
		f.While(count(f, imageSide), 2, func() {
			filters, bias := f.Arg("w"), f.Arg("bias")
			f.While(count(f, channelBlock), 2*f.Lanes, func() {
				sums := [][]asm.Vec{f.Vecs(2), f.Vecs(2), f.Vecs(2), f.Vecs(2)}
				f.Zero(slices.Concat(sums...)...)
				convolveWindow(f, sums, f.Copy(spread), f.Copy(filters))
				v := f.Vec()
				for j, top := range sums[0] {
					for _, other := range sums[1:] {
						larger(f, top, top, other[j])
					}
					f.Load(v, bias, j*f.Bytes)
					f.Add(top, top, v)
					f.Zero(v)
					larger(f, top, v, top)
					f.Store(y, j*f.Bytes, top)
				}
				for _, p := range []asm.Int{y, filters, bias} {
					f.Advance(p, 2*f.Bytes)
				}
			})
			f.Advance(spread, 2*f.Bytes)
		})
		f.Advance(spread, (2*paddedSide-imageSide)*f.Bytes)
	})
}

func convolveWindow(f *asm.Func, sums [][]asm.Vec, pixels, w asm.Int) {
	f.While(count(f, filterSide), 1, func() {
		for tap := range filterSide {
			f.Scope(func() {
				outer(f, sums, f.MulAdd,
					func(v asm.Vec, i int) { f.Load(v, pixels, (i/2*paddedSide+i%2+tap)*f.Bytes) },
					func(v asm.Vec, j int) { f.Load(v, w, 4*tap*channelBlock+j*f.Bytes) })
			})
		}
		f.Advance(pixels, paddedSide*f.Bytes)
		f.Advance(w, 4*filterSide*channelBlock)
	})
}
