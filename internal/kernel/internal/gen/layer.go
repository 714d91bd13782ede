package main

import "example.com/polylab/internal/kernel/internal/asm"

// defineLayer writes the kernels of a network's layers, other than convolution.
func defineLayer(file *asm.File) {
	const windows = "half, channels int, pooled, z []float32, right, down int"
	file.Func("maxPoolMap", windows, asm.F32, maxPoolMap)
	file.Func("unpoolMap", windows+", scale, slope, offset []float32", asm.F32, unpoolMap)
	file.Func("rectifyMap", "pixels, channels int, y, x, scale, shift []float32", asm.F32, rectifyMap)
	file.Func("channelSums", "pixels int, sum, dot, x, y []float32, stride int", asm.F32, channelSums)
	file.Func("addRows", "m, k, n int, y, x, w []float32, yStride, xStride, stride int", asm.F32, addRows)
}

var (
	bitAnd = asm.Op{V128: "V128And", AVX2: "VANDPS"}
	bitXor = asm.Op{V128: "V128Xor", AVX2: "VXORPS"}
)

// larger sets d = max(a, b), or b if either is NaN.
func larger(f *asm.Func, d, a, b asm.Vec) {
	f.Emit("Get %[3]s; Get %[2]s; F32x4Pmax; Set %[1]s", "VMAXPS %[3]s, %[2]s, %[1]s", d, a, b)
}

// eachChannel emits a pass over one pixel's channels, which advances the pointers.
func eachChannel(f *asm.Func, pointers []asm.Int, body func(offset int)) {
	f.Scope(func() {
		f.While(f.Arg("channels"), channelBlock, func() {
			for offset := 0; offset < 4*channelBlock; offset += f.Bytes {
				f.Scope(func() { body(offset) })
			}
			for _, p := range pointers {
				f.Advance(p, 4*channelBlock)
			}
		})
	})
}

// eachWindow emits a pass over the 2×2 windows of z. body must advance pooled
// and the four corners past a pixel.
func eachWindow(f *asm.Func, body func(pooled asm.Int, corners []asm.Int)) {
	pooled, corners := f.Arg("pooled"), []asm.Int{f.Arg("z"), f.Arg("z"), f.Arg("z"), f.Arg("z")}
	move := func(direction string, pointers ...asm.Int) {
		f.Scope(func() {
			by := f.Arg(direction)
			for _, p := range pointers {
				f.AdvanceBy(p, by)
			}
		})
	}
	move("right", corners[1], corners[3])
	move("down", corners[2], corners[3])
	f.While(f.Arg("half"), 1, func() {
		f.While(f.Arg("half"), 1, func() {
			body(pooled, corners)
			move("right", corners...)
		})
		move("down", corners...)
	})
}

// loadWindow returns the vectors at four corners, and their maximum.
func loadWindow(f *asm.Func, corners []asm.Int, offset int) (z []asm.Vec, largest asm.Vec) {
	z, largest = f.Vecs(4), f.Vec()
	for i, p := range corners {
		f.Load(z[i], p, offset)
	}
	larger(f, largest, z[0], z[1])
	larger(f, largest, largest, z[2])
	larger(f, largest, largest, z[3])
	return z, largest
}

func maxPoolMap(f *asm.Func) {
	eachWindow(f, func(pooled asm.Int, corners []asm.Int) {
		eachChannel(f, append([]asm.Int{pooled}, corners...), func(offset int) {
			_, largest := loadWindow(f, corners, offset)
			f.Store(pooled, offset, largest)
		})
	})
}

func unpoolMap(f *asm.Func) {
	eachWindow(f, func(pooled asm.Int, corners []asm.Int) {
		scales, slopes, offsets := f.Arg("scale"), f.Arg("slope"), f.Arg("offset")
		eachChannel(f, append([]asm.Int{pooled, scales, slopes, offsets}, corners...), func(at int) {
			z, largest := loadWindow(f, corners, at)
			share, slope, offset, won := f.Vec(), f.Vec(), f.Vec(), f.Vec()
			f.Load(share, pooled, at)
			f.Load(won, scales, at)
			f.Mul(share, share, won)
			f.Load(slope, slopes, at)
			f.Load(offset, offsets, at)
			for i, p := range corners {
				f.Do(asm.Op{V128: "F32x4Eq", AVX2: "VCMPPS $0,"}, won, z[i], largest)
				f.Do(bitAnd, won, won, share)
				f.Do(bitXor, share, share, won) // a later tie gets nothing
				f.Add(won, won, offset)
				f.MulAdd(won, slope, z[i])
				f.Store(p, at, won)
			}
		})
	})
}

func rectifyMap(f *asm.Func) {
	y, x, zero := f.Arg("y"), f.Arg("x"), f.Vec()
	f.Zero(zero)
	f.While(f.Arg("pixels"), 1, func() {
		scale, shift := f.Arg("scale"), f.Arg("shift")
		eachChannel(f, []asm.Int{y, x, scale, shift}, func(offset int) {
			sum, u, v := f.Vec(), f.Vec(), f.Vec()
			f.Load(sum, shift, offset)
			f.Load(u, scale, offset)
			f.Load(v, x, offset)
			f.MulAdd(sum, u, v)
			larger(f, sum, zero, sum)
			f.Store(y, offset, sum)
		})
	})
}

// channelSums handles the first block of channels.
func channelSums(f *asm.Func) {
	x, y, stride := f.Arg("x"), f.Arg("y"), f.Arg("stride")
	sums, dots, u, v := f.Vecs(channelBlock/f.Lanes), f.Vecs(channelBlock/f.Lanes), f.Vec(), f.Vec()
	f.Zero(sums...)
	f.Zero(dots...)
	f.While(f.Arg("pixels"), 1, func() {
		for j := range sums {
			f.Load(u, x, j*f.Bytes)
			f.Load(v, y, j*f.Bytes)
			f.Add(sums[j], sums[j], u)
			f.MulAdd(dots[j], u, v)
		}
		f.AdvanceBy(x, stride)
		f.AdvanceBy(y, stride)
	})
	sum, dot := f.Arg("sum"), f.Arg("dot")
	for j := range sums {
		f.Store(sum, j*f.Bytes, sums[j])
		f.Store(dot, j*f.Bytes, dots[j])
	}
}

// addRows handles the first n columns, which fill whole vectors, and up to 62 rows of W.
func addRows(f *asm.Func) {
	y, x := f.Arg("y"), f.Arg("x")
	f.While(f.Arg("m"), 1, func() {
		f.Scope(func() { addRow(f, f.Copy(y), x) })
		f.AdvanceBy(y, f.Arg("yStride"))
		f.AdvanceBy(x, f.Arg("xStride"))
	})
}

// addRow first sets a bit for each element of x that is not 0, so that no branch depends on any one of them.
func addRow(f *asm.Func, y, x asm.Int) {
	mask := count(f, 0)
	f.Scope(func() {
		next, bit := f.Copy(x), count(f, 1)
		f.While(f.Arg("k"), 1, func() {
			word := loadWord(f, next, 0) // negated, it has a sign unless it is 0
			f.Emit("I64Const $0; Get %[1]s; I64Sub; I64Const $63; I64ShrS; Get %[2]s; I64And; Set %[1]s",
				"NEGQ %[1]s; SARQ $63, %[1]s; ANDQ %[2]s, %[1]s", word, bit)
			f.AdvanceBy(mask, word)
			f.AdvanceBy(bit, bit)
			f.Advance(next, 4)
		})
	})
	n, w, stride := f.Arg("n"), f.Arg("w"), f.Arg("stride")
	for _, vectors := range []int{8, 1} {
		f.While(n, vectors*f.Lanes, func() {
			sums, factor, v, element, row := f.Vecs(vectors), f.Vec(), f.Vec(), f.Int(), f.Int()
			for j, sum := range sums {
				f.Load(sum, y, j*f.Bytes)
			}
			f.EachBit(f.Copy(mask), row, func() {
				f.Emit("Get %[3]s; I64Const $2; I64Shl; Get %[2]s; I64Add; Set %[1]s", "LEAQ (%[2]s)(%[3]s*4), %[1]s", element, x, row)
				f.Emit("Get %[1]s; Get %[2]s; I64Mul; Set %[1]s", "IMULQ %[2]s, %[1]s", row, stride)
				f.AdvanceBy(row, w)
				f.Splat(factor, element, 0)
				for j, sum := range sums {
					f.Load(v, row, j*f.Bytes)
					f.MulAdd(sum, factor, v)
				}
			})
			for j, sum := range sums {
				f.Store(y, j*f.Bytes, sum)
			}
			f.Advance(y, vectors*f.Bytes)
			f.Advance(w, vectors*f.Bytes)
		})
	}
}
