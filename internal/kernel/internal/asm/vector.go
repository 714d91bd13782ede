package asm

import "fmt"

// Lane is the type of a vector's elements.
type Lane struct {
	Size int    // in bytes
	Type string // in Go

	scalar, shape, suffix, integer string // as in F32Load, F32x4Add, VADDPS and VPSLLD
}

// The lane types. Integer instructions name their own lanes: see [Op].
var (
	F32 = Lane{4, "float32", "F32", "F32x4", "S", "D"}
	F64 = Lane{8, "float64", "F64", "F64x2", "D", "Q"}
)

// Vec is a vector register.
type Vec string

// Vec allocates one of 15 vector registers. Browsers on x86 keep about 13 of
// them in hardware and spill the rest.
func (f *Func) Vec() Vec {
	if f.vecs == 15 { // the last is scratch
		panic("asm: out of vector registers")
	}
	f.vecs++
	if f.Wasm {
		return Vec(fmt.Sprint("V", f.vecs-1))
	}
	return Vec(fmt.Sprint("Y", f.vecs-1))
}

// Vecs allocates n vector registers.
func (f *Func) Vecs(n int) []Vec {
	vs := make([]Vec, n)
	for i := range vs {
		vs[i] = f.Vec()
	}
	return vs
}

// Zero clears each register.
func (f *Func) Zero(vs ...Vec) {
	for _, v := range vs {
		f.Emit("I32Const $0; I32x4Splat; Set %[1]s", "VPXOR %[1]s, %[1]s, %[1]s", v)
	}
}

// Load reads the vector at p + offset.
func (f *Func) Load(d Vec, p Int, offset int) {
	f.Emit("Get %[2]s; I32WrapI64; V128Load $%[3]d; Set %[1]s", "VMOVUPS %[3]d(%[2]s), %[1]s", d, p, offset)
}

// Store writes v at p + offset.
func (f *Func) Store(p Int, offset int, v Vec) {
	// Go 1.27.3 silently drops the offset in "V128Store $16", as it does the lane
	// in "F32x4ExtractLane $1": it reads both from a second operand.
	f.Emit("Get %[1]s; I32WrapI64; Get %[3]s; V128Store $0, $%[2]d", "VMOVUPS %[3]s, %[2]d(%[1]s)", p, offset, v)
}

// Splat fills d with the element at p + offset.
func (f *Func) Splat(d Vec, p Int, offset int) {
	// Browsers reject Go 1.27.3's V128Load32Splat, which lacks its operands.
	f.Emit("Get %[2]s; I32WrapI64; %[4]sLoad $%[3]d; %[5]sSplat; Set %[1]s", "VBROADCASTS%[6]s %[3]d(%[2]s), %[1]s",
		d, p, offset, f.scalar, f.shape, f.suffix)
}

// SplatArg fills d with a float parameter.
func (f *Func) SplatArg(d Vec, name string) {
	f.Emit("%[3]sLoad %[2]s; %[4]sSplat; Set %[1]s", "VBROADCASTS%[5]s %[2]s, %[1]s", d, f.operand(name), f.scalar, f.shape, f.suffix)
}

// SplatBits fills each 32 bits of d with a constant.
func (f *Func) SplatBits(d Vec, bits uint32) {
	f.Emit("I32Const $%[2]d; I32x4Splat; Set %[1]s", "MOVL $%[2]d, AX; VMOVD AX, X15; VPBROADCASTD X15, %[1]s", d, int32(bits))
}

// CopyElement copies one element from src + from to dst + to.
func (f *Func) CopyElement(dst Int, to int, src Int, from int) {
	f.Emit("Get %[1]s; I32WrapI64; Get %[3]s; I32WrapI64; I%[5]dLoad $%[4]d; I%[5]dStore $%[2]d",
		"MOV%[6]s %[4]d(%[3]s), AX; MOV%[6]s AX, %[2]d(%[1]s)", dst, to, src, from, 8*f.Size, map[int]string{4: "L", 8: "Q"}[f.Size])
}

// Op names an instruction of two vector operands on each target.
type Op struct{ V128, AVX2 string }

// Do sets d = a op b.
func (f *Func) Do(op Op, d, a, b Vec) {
	f.Emit("Get %[2]s; Get %[3]s; %[4]s; Set %[1]s", "%[5]s %[3]s, %[2]s, %[1]s", d, a, b, op.V128, op.AVX2)
}

// Add sets d = a + b.
func (f *Func) Add(d, a, b Vec) { f.Do(Op{f.shape + "Add", "VADDP" + f.suffix}, d, a, b) }

// Mul sets d = a·b.
func (f *Func) Mul(d, a, b Vec) { f.Do(Op{f.shape + "Mul", "VMULP" + f.suffix}, d, a, b) }

// Sub sets d = a − b.
func (f *Func) Sub(d, a, b Vec) { f.Do(Op{f.shape + "Sub", "VSUBP" + f.suffix}, d, a, b) }

// Div sets d = a/b.
func (f *Func) Div(d, a, b Vec) { f.Do(Op{f.shape + "Div", "VDIVP" + f.suffix}, d, a, b) }

// Less sets every bit of a lane of d where a < b, and clears the others.
func (f *Func) Less(d, a, b Vec) { f.Do(Op{f.shape + "Lt", "VCMPP" + f.suffix + " $1,"}, d, a, b) }

// AtLeast raises v to low. It keeps a NaN, for which the two targets want opposite orders of operands.
func (f *Func) AtLeast(v, low Vec) {
	f.Emit("Get %[1]s; Get %[2]s; %[3]sPmax; Set %[1]s", "VMAXP%[4]s %[1]s, %[2]s, %[1]s", v, low, f.shape, f.suffix)
}

// AtMost lowers v to high. It keeps a NaN.
func (f *Func) AtMost(v, high Vec) {
	f.Emit("Get %[1]s; Get %[2]s; %[3]sPmin; Set %[1]s", "VMINP%[4]s %[1]s, %[2]s, %[1]s", v, high, f.shape, f.suffix)
}

// Abs sets d = |a|.
func (f *Func) Abs(d, a Vec) {
	f.Emit("Get %[2]s; %[3]sAbs; Set %[1]s", "VPSLL%[4]s $1, %[2]s, %[1]s; VPSRL%[4]s $1, %[1]s, %[1]s", d, a, f.shape, f.integer)
}

// Sqrt sets d = √a.
func (f *Func) Sqrt(d, a Vec) {
	f.Emit("Get %[2]s; %[3]sSqrt; Set %[1]s", "VSQRTP%[4]s %[2]s, %[1]s", d, a, f.shape, f.suffix)
}

// ShiftLeft shifts the bits of each lane of v.
func (f *Func) ShiftLeft(v Vec, bits int) {
	f.Emit("Get %[1]s; I32Const $%[2]d; I%[3]sShl; Set %[1]s", "VPSLL%[4]s $%[2]d, %[1]s, %[1]s", v, bits, f.shape[1:], f.integer)
}

// MulThenAdd sets d += a·b, rounding twice on both targets.
func (f *Func) MulThenAdd(d, a, b Vec) {
	f.Emit("Get %[1]s; Get %[2]s; Get %[3]s; %[4]sMul; %[4]sAdd; Set %[1]s",
		"VMULP%[5]s %[3]s, %[2]s, Y15; VADDP%[5]s Y15, %[1]s, %[1]s", d, a, b, f.shape, f.suffix)
}

// MulAdd sets d += a·b, rounding once on AVX2 and twice in WebAssembly, where
// browsers reject Go 1.27.3's encoding of F32x4RelaxedMadd.
func (f *Func) MulAdd(d, a, b Vec) {
	f.Emit("Get %[1]s; Get %[2]s; Get %[3]s; %[4]sMul; %[4]sAdd; Set %[1]s", "VFMADD231P%[5]s %[3]s, %[2]s, %[1]s", d, a, b, f.shape, f.suffix)
}

// MulSub sets d −= a·b, rounding as [Func.MulAdd] does.
func (f *Func) MulSub(d, a, b Vec) {
	f.Emit("Get %[1]s; Get %[2]s; Get %[3]s; %[4]sMul; %[4]sSub; Set %[1]s", "VFNMADD231P%[5]s %[3]s, %[2]s, %[1]s", d, a, b, f.shape, f.suffix)
}

// DotAdd adds to each int32 of d the dot product of the two int16s that a and
// b hold in the same place.
func (f *Func) DotAdd(d, a, b Vec) {
	f.Emit("Get %[1]s; Get %[2]s; Get %[3]s; I32x4DotI16x8S; I32x4Add; Set %[1]s", "VPMADDWD %[3]s, %[2]s, Y15; VPADDD Y15, %[1]s, %[1]s", d, a, b)
}
