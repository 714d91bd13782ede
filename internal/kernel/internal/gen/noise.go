package main

import "example.com/polylab/internal/kernel/internal/asm"

// fixedBits is kernel.FixedBits.
const fixedBits = 12

// defineNoise writes the kernel that adds noise to bytes.
func defineNoise(file *asm.File) {
	file.Func("addNoise", "words int, dst, src []uint8, noise []int32, stride int, scale []int32", asm.F32, addNoise)
}

// addNoise takes each byte of a word in turn, so that no lane moves. The scale comes as its whole part and its
// fraction, since their product with the noise would not fit an int32.
func addNoise(f *asm.Func) {
	mul := asm.Op{V128: "I32x4Mul", AVX2: "VPMULLD"}
	shiftRight := func(d, v asm.Vec, bits int) {
		f.Emit("Get %[2]s; I32Const $%[3]d; I32x4ShrS; Set %[1]s", "VPSRAD $%[3]d, %[2]s, %[1]s", d, v, bits)
	}
	dst, src, noise, stride, scale := f.Arg("dst"), f.Arg("src"), f.Arg("noise"), f.Arg("stride"), f.Arg("scale")
	whole, fraction, half, zero, white := f.Vec(), f.Vec(), f.Vec(), f.Vec(), f.Vec()
	for i, v := range []asm.Vec{whole, fraction} {
		f.Emit("Get %[2]s; I32WrapI64; I32Load $%[3]d; I32x4Splat; Set %[1]s", "VPBROADCASTD %[3]d(%[2]s), %[1]s", v, scale, 4*i)
	}
	f.SplatBits(half, 1<<(fixedBits-1))
	f.SplatBits(white, 255)
	f.Zero(zero)
	f.While(f.Arg("words"), f.Lanes, func() {
		in, out, sum, v := f.Vec(), f.Vec(), f.Vec(), f.Vec()
		f.Load(in, src, 0)
		f.Zero(out)
		for i, row := range f.Rows(f.Copy(noise), stride, 4) {
			f.Load(v, row, 0)
			f.Do(mul, sum, v, whole)
			f.Do(mul, v, v, fraction)
			shiftRight(v, v, fixedBits)
			f.Do(addWords, sum, sum, v)
			f.Do(addWords, sum, sum, half)
			shiftRight(sum, sum, fixedBits)
			shiftRight(v, in, 8*i)
			f.Do(bitAnd, v, v, white)
			f.Do(addWords, sum, sum, v)
			f.Do(asm.Op{V128: "I32x4MaxS", AVX2: "VPMAXSD"}, sum, sum, zero)
			f.Do(asm.Op{V128: "I32x4MinS", AVX2: "VPMINSD"}, sum, sum, white)
			f.ShiftLeft(sum, 8*i)
			f.Do(bitXor, out, out, sum)
		}
		f.Store(dst, 0, out)
		for _, p := range []asm.Int{dst, src, noise} {
			f.Advance(p, f.Bytes)
		}
	})
}
