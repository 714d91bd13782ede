package site

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
)

var errModule = errors.New("the compiler's WebAssembly is not laid out as expected")

// joinSegments returns a module whose data is in one segment, and edited. Go's linker starts a new one after
// every eight zeros, and the addresses of those hundred thousand take 170 KB that gzip cannot shorten.
func joinSegments(module []byte, edit func(memory []byte) error) ([]byte, error) {
	const preamble, dataSection = 8, 11
	r := wasmReader{rest: module}
	r.take(preamble)
	for len(r.rest) > 0 {
		before := module[:len(module)-len(r.rest)]
		id := r.number()
		section := r.take(r.number())
		if id == dataSection && !r.failed {
			joined, err := joinData(section, edit)
			return slices.Concat(before, []byte{dataSection}, sized(joined), r.rest), err
		}
	}
	return nil, errModule
}

// joinData rewrites a data section whose segments lie at constant addresses.
func joinData(section []byte, edit func(memory []byte) error) ([]byte, error) {
	const open, end = "\x00\x41", "\x0b" // for memory 0, at i32.const …
	r := wasmReader{rest: section}
	var header, memory []byte // of the lowest segment, and from address 0
	lowest := math.MaxInt
	for range r.number() {
		start := r.rest
		opened := string(r.take(len(open))) == open
		address := r.number()
		ended := string(r.take(len(end))) == end
		if !opened || !ended {
			return nil, errModule
		}
		if address < lowest {
			header, lowest = start[:len(start)-len(r.rest)], address
		}
		contents := r.take(r.number())
		memory = append(memory, make([]byte, max(address+len(contents)-len(memory), 0))...)
		copy(memory[address:], contents)
	}
	if r.failed || header == nil {
		return nil, errModule
	}
	err := edit(memory)
	return slices.Concat([]byte{1}, header, sized(memory[lowest:])), err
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
