package site

import (
	"bytes"
	"encoding/binary"
)

// The layout of Go's table of functions, from pcHeader and _func in the runtime of [Toolchain].
const (
	tableMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"
	// Places in the header, of 64-bit numbers: the count of functions, and where each part starts.
	functionCount, unitsStart, pcTablesStart, functionsStart = 8, 40, 56, 64
	// Places in a function's record, of 32-bit numbers. Its further tables follow the record.
	stackTable, fileTable, lineTable, tableCount, unit, firstLine, recordSize = 16, 20, 24, 28, 32, 36, 44
	// The further tables that serve only signals, which WebAssembly lacks, and a trace's arguments.
	unsafePoints, liveArguments = 0, 3
)

// dropLines clears the file names and line numbers in a program's memory, as the linker's -s and -w do not.
// They are a twelfth of the download. A trace still names its functions, at the place "?:0".
func dropLines(memory []byte) error {
	start := bytes.Index(memory, []byte(tableMagic))
	if start < 0 {
		return errModule
	}
	table, order := memory[start:], binary.LittleEndian
	header := func(place int) uint64 { return order.Uint64(table[place:]) }
	functions, pcTables := table[header(functionsStart):], table[header(pcTablesStart):header(functionsStart)]

	// The tables that stay are packed together. The place 0 means that there is none.
	kept, moved := []byte{0}, map[uint32]uint32{0: 0}
	keep := func(field []byte) {
		from := order.Uint32(field)
		if _, done := moved[from]; !done {
			moved[from] = uint32(len(kept))
			kept = append(kept, firstPCTable(pcTables[from:])...)
		}
		order.PutUint32(field, moved[from])
	}
	for i := range header(functionCount) {
		record := functions[order.Uint32(functions[8*i+4:]):]
		keep(record[stackTable:])
		for _, place := range []int{fileTable, lineTable, unit, firstLine} {
			order.PutUint32(record[place:], 0)
		}
		for k := range order.Uint32(record[tableCount:]) {
			field := record[recordSize+4*k:]
			if k == unsafePoints || k == liveArguments {
				order.PutUint32(field, 0)
			}
			keep(field)
		}
	}
	clear(table[header(unitsStart):header(functionsStart)])
	copy(pcTables, kept)
	return nil
}

// firstPCTable returns the table that some bytes start with: pairs of varints, up to a later pair that starts with 0.
func firstPCTable(tables []byte) []byte {
	r := wasmReader{rest: tables}
	for first := true; r.number() != 0 || first; first = false {
		r.number()
	}
	return tables[:len(tables)-len(r.rest)]
}
