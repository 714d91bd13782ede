package main

import "example.com/polylab/internal/kernel/internal/asm"

// These repeat the constants of the same names in package kernel.
const (
	windowLanes = 16
	windowSide  = 32
	windowRow   = 48
)

// Instructions on integers of 16 and 32 bits.
var (
	addShorts      = asm.Op{V128: "I16x8Add", AVX2: "VPADDW"}
	subtractShorts = asm.Op{V128: "I16x8Sub", AVX2: "VPSUBW"}
	multiplyShorts = asm.Op{V128: "I16x8Mul", AVX2: "VPMULLW"}
	addWords       = asm.Op{V128: "I32x4Add", AVX2: "VPADDD"}
	keepBits       = asm.Op{V128: "V128And", AVX2: "VPAND"}
)

// defineWindow writes the kernel of kernel.WindowGram, where the method is explained.
func defineWindow(file *asm.File) {
	file.Func("slideWindow", "height, width, reach int, sums, a, b, v, rows *uint32", asm.F32, func(f *asm.Func) {
		s := slider{Func: f, left: f.Int(), pixelBytes: 2 * f.Bytes, lowByte: f.Vec()}
		f.SplatBits(s.lowByte, 0x00ff00ff)
		f.Emit("I64Const $%[2]d; Set %[1]s", "MOVQ $%[2]d, %[1]s", s.left, 4*windowLanes)
		f.While(s.left, f.Bytes, s.slide)
	})
}

// halves holds the high and the low bytes of some products, or sums of them.
type halves [2]asm.Vec

// slider writes the slide of the window over one vector of a panel's images.
type slider struct {
	*asm.Func
	// left counts the bytes, in a pixel of the panel, of this vector and those still to come.
	left asm.Int
	// pixelBytes is the size of a pixel's halves.
	pixelBytes int
	// a, b and enter are at the row that enters the window.
	a, b, enter     asm.Int
	lowByte, linear asm.Vec
}

func (s slider) slide() {
	s.a, s.b, s.enter, s.linear = s.Arg("a"), s.lane("b"), s.Arg("rows"), s.Vec()
	wrapped, coarse := s.Vec(), s.Vec()
	s.Zero(s.linear, wrapped, coarse)
	s.Scope(func() {
		v := s.Arg("v")
		s.While(s.Arg("width"), 1, func() {
			s.store(v, 0, halves{coarse, coarse})
			s.Advance(v, s.pixelBytes)
		})
	})
	unfolded := s.Arg("height")
	eachRow := func(count string, body func()) {
		s.While(s.Arg(count), 1, func() {
			s.Scope(body)
			// The rows past the fold repeat pixels that Σ p already has.
			s.If(unfolded, 1, func() { s.Store(s.lane("sums"), 0, s.linear) })
			s.Advance(unfolded, -1)
			s.nextRow(s.a, windowSide, 4)
			s.nextRow(s.b, windowSide, 4*windowLanes)
			s.nextRow(s.enter, windowRow, s.pixelBytes)
		})
	}
	s.Scope(func() { eachRow("reach", func() { s.enterRow(nil, func(int, halves, asm.Vec) {}) }) })
	eachRow("height", func() {
		// The row's Σ H·V is 2¹⁶·high + 2⁹·cross + low.
		high, cross, low := s.multiplyRow()
		for sum, shift := range []int{16, 9, 0} {
			s.Scope(func() {
				v, u := []asm.Vec{high, cross, low}[sum], s.Vec()
				s.Emit("Get %[2]s; I32Const $%[3]d; I32x4ShrU; Set %[1]s", "VPSRLD $%[3]d, %[2]s, %[1]s", u, v, 24-shift)
				s.Do(addWords, coarse, coarse, u)
				s.ShiftLeft(v, shift)
				s.Do(addWords, wrapped, wrapped, v)
			})
		}
	})
	sums := s.lane("sums")
	s.Store(sums, 4*windowLanes, wrapped)
	s.Store(sums, 8*windowLanes, coarse)
}

// enterRow lets a row of products enter V, and another leave. It gives use each
// pixel's V and a spare register, and moves the other pointers along the row too.
func (s slider) enterRow(others []asm.Int, use func(offset int, v halves, spare asm.Vec)) {
	leave := s.near(-2, 0)
	s.Advance(leave, -windowRow*s.pixelBytes)
	n, v := s.Arg("width"), s.Arg("v")
	for _, unroll := range []int{4, 1} {
		s.While(n, unroll, func() {
			p, u := halves(s.Vecs(2)), s.Vec()
			for k := range unroll {
				at := k * s.pixelBytes
				s.Splat(u, s.a, 4*k)
				s.Load(p[1], s.b, 4*k*windowLanes)
				s.DotAdd(s.linear, p[1], u)
				s.Do(multiplyShorts, p[1], p[1], u)
				s.Emit("Get %[2]s; I32Const $8; I16x8ShrU; Set %[1]s", "VPSRLW $8, %[2]s, %[1]s", p[0], p[1])
				s.Do(keepBits, p[1], p[1], s.lowByte)
				s.store(s.enter, at, p)
				s.update(subtractShorts, p, leave, at, u)
				s.update(addShorts, p, v, at, u)
				s.store(v, at, p)
				use(at, p, u)
			}
			s.Advance(s.a, 4*unroll)
			s.Advance(s.b, 4*unroll*windowLanes)
			for _, pointer := range append([]asm.Int{v, s.enter, leave}, others...) {
				s.Advance(pointer, unroll*s.pixelBytes)
			}
		})
	}
}

// multiplyRow is enterRow with H sliding along the middle row of the window. It returns the sums of the halves' products.
func (s slider) multiplyRow() (high, cross, low asm.Vec) {
	high, cross, low = s.Vec(), s.Vec(), s.Vec()
	s.Scope(func() {
		h, ahead := halves(s.Vecs(2)), s.near(-1, 0)
		s.Zero(high, cross, low, h[0], h[1])
		s.Scope(func() {
			margin, u := s.Copy(ahead), s.Vec()
			s.advanceTimes(margin, "width", s.pixelBytes)
			s.While(s.Arg("reach"), 1, func() {
				s.store(margin, 0, halves{low, low}) // a wider image may have been here
				s.update(addShorts, h, ahead, 0, u)
				s.Advance(margin, s.pixelBytes)
				s.Advance(ahead, s.pixelBytes)
			})
		})
		behind := s.near(-1, -1)
		s.Advance(behind, -s.pixelBytes)
		s.enterRow([]asm.Int{ahead, behind}, func(at int, v halves, spare asm.Vec) {
			s.update(addShorts, h, ahead, at, spare)
			s.update(subtractShorts, h, behind, at, spare)
			s.DotAdd(high, h[0], v[0])
			s.DotAdd(cross, h[0], v[1])
			s.DotAdd(low, h[1], v[1])
		})
	})
	return high, cross, low
}

// lane returns the address of the vector in hand, among the windowLanes numbers of a parameter.
func (s slider) lane(name string) asm.Int {
	p := s.Arg(name)
	s.AdvanceBy(p, s.left)
	s.Advance(p, -s.Bytes)
	return p
}

// near returns the address of the products that lie so many reaches below, and to the right of, those that enter.
func (s slider) near(down, right int) asm.Int {
	p := s.Copy(s.enter)
	s.advanceTimes(p, "reach", (down*windowRow+right)*s.pixelBytes)
	return p
}

// nextRow moves p from the end of the box's row to the start of its next.
func (s slider) nextRow(p asm.Int, pixels, size int) {
	s.advanceTimes(p, "width", -size)
	s.Advance(p, pixels*size)
}

// advanceTimes adds a multiple of a parameter to p.
func (s slider) advanceTimes(p asm.Int, name string, factor int) {
	s.Scope(func() {
		s.Emit("Get %[2]s; I64Const $%[3]d; I64Mul; Get %[1]s; I64Add; Set %[1]s",
			"IMULQ $%[3]d, %[2]s; ADDQ %[2]s, %[1]s", p, s.Arg(name), factor)
	})
}

func (s slider) store(p asm.Int, offset int, x halves) {
	for i, v := range x {
		s.Store(p, offset+i*s.Bytes, v)
	}
}

// update sets x = x op the halves at p + offset.
func (s slider) update(op asm.Op, x halves, p asm.Int, offset int, spare asm.Vec) {
	for i, v := range x {
		s.Load(spare, p, offset+i*s.Bytes)
		s.Do(op, v, v, spare)
	}
}
