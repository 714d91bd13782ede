package site

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// The WebAssembly instructions that jumps are made of.
const (
	opBlock, opLoop, opIf, opEnd = 0x02, 0x03, 0x04, 0x0b
	opBr, opBrIf, opBrTable      = 0x0c, 0x0d, 0x0e
	opLocalGet, opLocalSet       = 0x20, 0x21
	opConst, noResult            = 0x41, 0x40
)

// shortenJumps returns a module whose forward jumps go straight to their targets.
//
// Go lays out a function's basic blocks after the ends of nested blocks, in a loop that opens with
// a br_table on local 0. It compiles every jump as a turn of that loop. That is slow, and
// a browser that counts the turns takes a function that ran once for a hot one, and optimizes it.
func shortenJumps(module []byte) ([]byte, error) {
	const codeSection = 10
	return editSection(module, codeSection, func(section []byte) ([]byte, error) {
		r := wasmReader{rest: section}
		functions := r.number()
		edited := binary.AppendUvarint(nil, uint64(functions))
		for range functions {
			edited = append(edited, sized(shortenIn(r.take(r.number())))...)
		}
		if r.failed {
			return nil, errModule
		}
		return edited, nil
	})
}

// shortenIn edits a function's body. It leaves alone one that is laid out otherwise, or has vector instructions.
func shortenIn(body []byte) []byte {
	r := wasmReader{rest: body}
	for range r.number() { // the locals
		r.number()
		r.take(1)
	}
	out := slices.Clone(body[:len(body)-len(r.rest)])
	var (
		d      dispatcher
		open   []byte         // the opcodes of the enclosing blocks, outermost first
		before [3]instruction // the latest first
	)
	for len(r.rest) > 0 {
		in, ok := r.instruction()
		if !ok {
			return body
		}
		out = append(out, in.code...)
		switch op := in.code[0]; {
		case op == opBlock || op == opLoop || op == opIf:
			open = append(open, op)
		case op == opEnd && len(open) > 0:
			open = open[:len(open)-1]
			d.standing = min(d.standing, len(open))
		case op == opBrTable && d.table == nil && before[0].is(opLocalGet, 0):
			d = dispatcher{table: in.numbers[1:], loop: slices.Index(open, opLoop), depth: len(open), standing: len(open)}
		case op == opBr && before[0].is(opLocalSet, 0) && before[1].code[0] == opConst && len(open)-1-in.numbers[0] == d.loop:
			block, ahead := d.target(before[1].numbers[0])
			if !ahead {
				break
			}
			out = out[:len(out)-len(before[1].code)-len(before[0].code)-len(in.code)]
			if before[2].is(opIf, noResult) && bytes.HasPrefix(r.rest, []byte{opEnd}) { // an if that holds only the jump
				out, open, op = out[:len(out)-len(before[2].code)], open[:len(open)-1], opBrIf
				r.take(1)
			}
			out = binary.AppendUvarint(append(out, op), uint64(len(open)-1-block))
		}
		before = [3]instruction{in, before[0], before[1]}
	}
	return out
}

// dispatcher is the br_table that opens a function. Blocks are numbered by their depth.
type dispatcher struct {
	table []int
	// It lies in depth blocks, of which one is the loop, and the first few are standing: they have not ended.
	loop, depth, standing int
}

// target returns the block at whose end a basic block starts, and whether that is still ahead.
func (d dispatcher) target(basicBlock int) (block int, ahead bool) {
	if basicBlock >= len(d.table) {
		return 0, false
	}
	block = d.depth - 1 - d.table[basicBlock]
	return block, block > d.loop && block < d.standing
}

// instruction is an opcode with its operands, and those that are numbers.
type instruction struct {
	code    []byte
	numbers []int
}

func (in instruction) is(op byte, number int) bool {
	return len(in.numbers) == 1 && in.code[0] == op && in.numbers[0] == number
}

// instruction reads one of those that Go's compiler writes.
func (r *wasmReader) instruction() (in instruction, ok bool) {
	start := r.rest
	read := func(n int) {
		for ; n > 0 && !r.failed; n-- {
			in.numbers = append(in.numbers, r.number())
		}
	}
	switch op := r.take(1)[0]; {
	case op == opBrTable:
		read(1)
		read(in.numbers[0] + 1)
	case op >= opBlock && op <= opIf, op == opBr, op == opBrIf, op == 0x10, op >= opLocalGet && op <= 0x24, op >= 0x3f && op <= opConst:
		read(1) // blocks, branches, call, variables, the memory's size and i32.const
	case op == 0x11, op >= 0x28 && op <= 0x3e:
		read(2) // call_indirect, loads and stores
	case op == 0x42: // i64.const, which may not fit a number
		r.take(1 + slices.IndexFunc(r.rest, func(b byte) bool { return b < 0x80 }))
	case op == 0x43, op == 0x44: // float constants
		r.take(4 << (op - 0x43))
	case op == 0xfc: // saturating conversions, memory.copy and memory.fill
		read(map[int]int{10: 2, 11: 1}[r.number()])
	case op > 0xc4:
		return in, false
	}
	in.code = start[:len(start)-len(r.rest)]
	return in, !r.failed
}
