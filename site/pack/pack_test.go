package pack

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"io"
	"math/rand/v2"
	"slices"
	"testing"
)

// restore reads a pack by its description alone.
func restore(t *testing.T, packed, known []byte) (module, remainder []byte) {
	unzipped, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	number := func(r io.ByteReader) int64 {
		x, _ := binary.ReadUvarint(r)
		return int64(x)
	}
	var streams []*bytes.Buffer
	for r := bufio.NewReader(unzipped); len(streams) < 8+len(blanks); {
		streams = append(streams, new(bytes.Buffer))
		if _, err := io.CopyN(streams[len(streams)-1], r, number(r)); err != nil {
			t.Fatal(err)
		}
	}
	text, distance := slices.Clone(known), 1
	for streams[3].Len() > 0 {
		text = append(text, streams[1].Next(int(number(streams[2])))...)
		for k := range int(number(streams[3])) {
			distance = distance*min(k, 1) | int(streams[4+k].Next(1)[0])<<(8*k)
		}
		for range number(streams[2]) {
			text = append(text, text[len(text)-distance])
		}
	}
	last := make([]int64, len(blanks))
	for k, b := range blanks {
		streams[8+k].Next(2 + len(b.after))
	}
	for _, c := range text[len(known):] {
		module = append(module, c)
		k := slices.IndexFunc(blanks, func(b blank) bool { return bytes.HasSuffix(module, []byte(b.after)) })
		if k < 0 {
			continue
		}
		if x := number(streams[8+k]) - 1; x >= 0 {
			if blanks[k].relative == 1 {
				x = last[k] + (x>>1 ^ -(x & 1))
			}
			module, last[k] = binary.AppendUvarint(module, uint64(x)), x
		}
	}
	return module, text[len(known):]
}

// jumble has blanks before numbers, before what is none, and at its end, and repeats both near and far.
func jumble(rng *rand.Rand, pieces int) (b []byte) {
	for range pieces {
		switch rng.IntN(5) {
		case 0:
			b = append(b, blanks[rng.IntN(len(blanks))].after...)
		case 1:
			b = binary.AppendUvarint(b, rng.Uint64()>>rng.IntN(64))
		case 2:
			b = append(b, 0x80, 0)
		case 3:
			b = append(b, make([]byte, rng.IntN(40))...)
		case 4:
			from := rng.IntN(len(b) + 1)
			b = append(b, b[from:min(len(b), from+rng.IntN(200))]...)
		}
	}
	return b
}

func TestAnyBytesComeBack(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, pieces := range []int{0, 1, 2, 3, 5, 30, 500, 8000} {
		base := jumble(rng, pieces)
		module := slices.Concat(jumble(rng, pieces), base[len(base)/2:], []byte(blanks[0].after))
		first, known := restore(t, Program(base, nil), nil)
		second, _ := restore(t, Program(module, base), known)
		if !bytes.Equal(first, base) || !bytes.Equal(second, module) {
			t.Errorf("%d pieces came back changed", pieces)
		}
	}
}

func TestWhatTheFirstProgramHasIsNotSentAgain(t *testing.T) {
	base := make([]byte, 100_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(base)
	if size := len(Program(append([]byte("another start"), base...), base)); size > 500 {
		t.Errorf("the pack has %d bytes", size)
	}
}
