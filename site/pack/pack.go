// Package pack shortens Go's WebAssembly for the way to the browser, where public/js/program.js restores it.
//
// A static host need not compress, and gzip is all that every browser can unpack by itself. It does badly
// here: each call holds a few numbers that no other has, and what the programs share lies megabytes apart
// or in another file. So those numbers are set aside, and what remains is written as copies from itself
// and from the first program, which the visitor always has. Gzip then does the rest.
//
// A pack is gzipped streams, each after its length. All numbers are LEB128.
//
//	sizes                    of the module, and of its remainder
//	literals, runs, widths   and four streams of distances: see [copies]
//	one for each of blanks   see [separate]
package pack

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"slices"
)

// Program returns the pack of a module, for a reader who has the module base, which may be nil.
func Program(module, base []byte) []byte {
	remainder, numbers := separate(module)
	known, _ := separate(base)
	sizes := binary.AppendUvarint(binary.AppendUvarint(nil, uint64(len(module))), uint64(len(remainder)))
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	// A buffer cannot fail. After a flush, a stream gets codes of its own.
	for _, stream := range slices.Concat([][]byte{sizes}, copies(known, remainder), numbers) {
		_, _ = w.Write(append(binary.AppendUvarint(nil, uint64(len(stream))), stream...))
		_ = w.Flush()
	}
	_ = w.Close()
	return out.Bytes()
}
