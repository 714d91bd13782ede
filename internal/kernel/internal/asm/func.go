package asm

import (
	"fmt"
	"strings"
)

// Func is a kernel being written. Its methods put the destination first.
// Offsets and strides are in bytes, offsets are never negative, and no address
// needs to be aligned.
type Func struct {
	Target
	Lane
	Lanes int // in a vector

	args               map[string]string
	out                *strings.Builder
	ints, vecs, labels int
}

// Int is a register that holds an integer or an address.
type Int string

// Emit writes the line for f's target. Both formats see the same arguments,
// which they pick by index, as in %[2]s.
func (f *Func) Emit(v128, avx2 string, args ...any) {
	line := avx2
	if f.Wasm {
		line = v128
	}
	if strings.Contains(line, "%") {
		line = fmt.Sprintf(line, args...)
	}
	if line != "" {
		f.out.WriteString("\t" + line + "\n")
	}
}

// Int allocates one of 13 integer registers.
func (f *Func) Int() Int {
	name := strings.Fields("BX CX DX SI DI R8 R9 R10 R11 R12 R13 R14 R15")[f.ints] // AX is scratch
	if f.Wasm {
		name = fmt.Sprint("R", f.ints)
	}
	f.ints++
	return Int(name)
}

// Scope frees the registers that body allocates. Loops and branches are scopes too.
func (f *Func) Scope(body func()) {
	ints, vecs := f.ints, f.vecs
	body()
	f.ints, f.vecs = ints, vecs
}

func (f *Func) operand(name string) string {
	operand, ok := f.args[name]
	if !ok {
		panic("asm: no parameter " + name)
	}
	return operand
}

// Arg returns a new register holding an int, a pointer or a slice's address.
func (f *Func) Arg(name string) Int {
	r := f.Int()
	f.Emit("MOVD %[2]s, %[1]s", "MOVQ %[2]s, %[1]s", r, f.operand(name))
	return r
}

// Copy returns a new register holding r.
func (f *Func) Copy(r Int) Int {
	d := f.Int()
	f.Move(d, r)
	return d
}

// Move sets d = r.
func (f *Func) Move(d, r Int) { f.Emit("Get %[2]s; Set %[1]s", "MOVQ %[2]s, %[1]s", d, r) }

// Advance sets d += n.
func (f *Func) Advance(d Int, n int) {
	f.Emit("Get %[1]s; I64Const $%[2]d; I64Add; Set %[1]s", "ADDQ $%[2]d, %[1]s", d, n)
}

// AdvanceBy sets d += r.
func (f *Func) AdvanceBy(d, r Int) {
	f.Emit("Get %[1]s; Get %[2]s; I64Add; Set %[1]s", "ADDQ %[2]s, %[1]s", d, r)
}

// Rows returns n new registers holding p, p + stride, p + 2·stride, …, and
// advances p past them.
func (f *Func) Rows(p, stride Int, n int) []Int {
	rows := make([]Int, n)
	for i := range rows {
		rows[i] = f.Copy(p)
		f.AdvanceBy(p, stride)
	}
	return rows
}

// While emits "for ; n >= step; n -= step { body }". Loops with falling steps
// on one counter handle a length's bulk and then its remainder.
func (f *Func) While(n Int, step int, body func()) {
	// WebAssembly gets structured loops, because Go sends a jump to a label
	// through the function's dispatch table.
	f.If(n, step, func() {
		top := f.label()
		f.Emit("Loop", "%[1]s:", top)
		body()
		f.Advance(n, -step)
		f.Emit("Get %[1]s; I64Const $%[2]d; I64GeS; BrIf $0; End", "CMPQ %[1]s, $%[2]d; JGE %[3]s", n, step, top)
	})
}

// EachBit emits a loop that clears a mask, which is not negative, from its lowest bit up. body finds the bit's index in place.
func (f *Func) EachBit(mask, place Int, body func()) {
	f.If(mask, 1, func() {
		top := f.label()
		f.Emit("Loop; Get %[2]s; I64Ctz; Set %[3]s", "%[1]s: BSFQ %[2]s, %[3]s", top, mask, place)
		body()
		f.Emit("Get %[1]s; Get %[1]s; I64Const $1; I64Sub; I64And; Tee %[1]s; I64Const $0; I64Ne; BrIf $0; End",
			"LEAQ -1(%[1]s), AX; ANDQ AX, %[1]s; JNE %[2]s", mask, top)
	})
}

// If emits "if n >= least { body }".
func (f *Func) If(n Int, least int, body func()) {
	end := f.label()
	f.Emit("Get %[1]s; I64Const $%[2]d; I64GeS; If", "CMPQ %[1]s, $%[2]d; JLT %[3]s", n, least, end)
	f.Scope(body)
	f.Emit("End", "%[1]s:", end)
}

func (f *Func) label() string {
	f.labels++
	return fmt.Sprint("l", f.labels)
}
