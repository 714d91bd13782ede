package site

import (
	"math"
	"slices"
)

// joinSegments returns a module whose data is in one segment, and edited. Go's linker starts a new one after
// every eight zeros, and the addresses of those hundred thousand take 170 KB that gzip cannot shorten.
func joinSegments(module []byte, edit func(memory []byte) error) ([]byte, error) {
	const dataSection = 11
	return editSection(module, dataSection, func(section []byte) ([]byte, error) { return joinData(section, edit) })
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
