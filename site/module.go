package site

import (
	"encoding/binary"
	"errors"
	"slices"
)

var errModule = errors.New("the compiler's WebAssembly is not laid out as expected")

// editSection returns a WebAssembly module with one section rewritten.
func editSection(module []byte, id byte, edit func(section []byte) ([]byte, error)) ([]byte, error) {
	const preamble = 8
	r := wasmReader{rest: module}
	r.take(preamble)
	for len(r.rest) > 0 {
		before := module[:len(module)-len(r.rest)]
		found := r.number() == int(id)
		section := r.take(r.number())
		if found && !r.failed {
			edited, err := edit(section)
			return slices.Concat(before, []byte{id}, sized(edited), r.rest), err
		}
	}
	return nil, errModule
}

func sized(contents []byte) []byte {
	return append(binary.AppendUvarint(nil, uint64(len(contents))), contents...)
}

// wasmReader takes a module apart. Past the end it gives nothing, and has failed.
type wasmReader struct {
	rest   []byte
	failed bool
}

func (r *wasmReader) take(n int) []byte {
	if n > len(r.rest) {
		r.rest, r.failed = nil, true
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

// number reads one in LEB128, where a positive signed number has the spelling of an unsigned one.
func (r *wasmReader) number() int {
	x, n := binary.Uvarint(r.rest)
	if n <= 0 {
		r.rest, r.failed = nil, true
		return 0
	}
	r.rest = r.rest[n:]
	return int(x)
}
