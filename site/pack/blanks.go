package pack

import (
	"bytes"
	"encoding/binary"
	"math"
)

// blank is a place in Go's code for a number that differs from one use to the next.
type blank struct {
	// after is the code before it. No two end in the same byte.
	after string
	// relative is 1 if the number is usually near the last one, and otherwise 0.
	relative byte
}

var blanks = []blank{
	{"\x22\x01\x24\x00\x20\x01\x42", 1}, // a call's return address, pushed on Go's stack
	{"\x37\x03\x00\x41\x00\x10", 0},     // the function that it calls
	{"\x23\x00\x21\x01\x0d", 1},         // how many blocks to leave, if the stack then unwinds
	{"\x21\x00\x0c", 1},                 // and how many for a jump
}

// separate takes the numbers out of a module's blanks. It parses nothing, so any bytes can be restored.
//
// A blank's stream opens with relative, the length of after, and after. Each place then has 1 more than
// its number, or than the zigzag of its difference. It has 0 if what stands there is no number.
func separate(module []byte) (remainder []byte, streams [][]byte) {
	var endingIn [256]int // 1 more than the blank's index
	for k, b := range blanks {
		endingIn[b.after[len(b.after)-1]] = k + 1
		streams = append(streams, append([]byte{b.relative, byte(len(b.after))}, b.after...))
	}
	last := make([]int64, len(blanks))
	remainder = make([]byte, 0, len(module))
	for i := 0; i < len(module); {
		k := endingIn[module[i]] - 1
		remainder, i = append(remainder, module[i]), i+1
		if k < 0 || !bytes.HasSuffix(module[:i], []byte(blanks[k].after)) {
			continue
		}
		x, n := binary.Uvarint(module[i:])
		if n <= 0 || x > math.MaxUint32 || n > 1 && module[i+n-1] == 0 {
			streams[k] = append(streams[k], 0)
			continue
		}
		i += n
		if blanks[k].relative == 1 {
			change := int64(x) - last[k]
			last[k], x = int64(x), uint64(change<<1^change>>63)
		}
		streams[k] = binary.AppendUvarint(streams[k], x+1)
	}
	return remainder, streams
}
