package picture

import (
	"bytes"
	"encoding/binary"
	"iter"
	"slices"
)

// orientation is EXIF's tag 274, from 1 to 8: how the stored pixels must be
// mirrored and turned to stand upright.
type orientation int

const upright orientation = 1

// apply returns p upright.
func (o orientation) apply(p plane) plane {
	if o == upright {
		return p
	}
	if o >= 5 {
		p = p.transposed()
	}
	mirror, flip := o == 2 || o == 3 || o == 6 || o == 7, o == 3 || o == 4 || o == 7 || o == 8
	out := newPlane(p.w, p.h)
	for y := range p.h {
		row := out.row(mirrored(y, p.h, flip))
		copy(row, p.row(y))
		if mirror {
			slices.Reverse(row)
		}
	}
	return out
}

// orientationOf reads EXIF data, which is laid out as a TIFF file: a byte
// order, the offset of a directory, and there a count of 12-byte entries.
// Like a viewer, it takes missing or damaged data to mean upright.
func orientationOf(tiff []byte) orientation {
	const tag, entrySize = 274, 12
	if len(tiff) < 8 {
		return upright
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := skip(tiff, uint64(order.Uint32(tiff[4:])))
	for k, entry := 0, skip(directory, 2); len(entry) >= entrySize && k < int(order.Uint16(directory)); k++ {
		if value := order.Uint16(entry[8:]); order.Uint16(entry) == tag && value >= 1 && value <= 8 {
			return orientation(value)
		}
		entry = entry[entrySize:]
	}
	return upright
}

// exif returns a file from the start of its EXIF data, or nil.
func exif(file []byte, format string) []byte {
	prefix := []byte("Exif\x00\x00")
	switch format {
	case "jpeg":
		for marker, body := range jpegSegments(file) {
			if tiff, ok := bytes.CutPrefix(body, prefix); ok && marker == 0xe1 {
				return tiff
			}
		}
	case "png": // chunks of length, name, body and checksum
		for rest := skip(file, 8); len(rest) >= 8; rest = skip(rest, 12+uint64(binary.BigEndian.Uint32(rest))) {
			if string(rest[4:8]) == "eXIf" {
				return rest[8:]
			}
		}
	case "webp": // chunks of name, length and body, padded to an even length
		for rest := skip(file, 12); len(rest) >= 8; rest = skip(rest, (9+uint64(binary.LittleEndian.Uint32(rest[4:])))&^1) {
			if string(rest[:4]) == "EXIF" {
				return bytes.TrimPrefix(rest[8:], prefix)
			}
		}
	}
	return nil
}

// jpegSegments yields the marker and body of each segment before the pixels.
func jpegSegments(file []byte) iter.Seq2[byte, []byte] {
	const startOfScan, firstRestart, lastRestart = 0xda, 0xd0, 0xd7
	return func(yield func(byte, []byte) bool) {
		for rest := skip(file, 2); len(rest) >= 4; {
			marker, end := rest[1], 2+int(binary.BigEndian.Uint16(rest[2:]))
			if rest[0] != 0xff || marker == 0xff || marker == 0 || marker >= firstRestart && marker <= lastRestart {
				rest = rest[1:] // padding, which the decoder skips too
				continue
			}
			if marker == startOfScan || end < 4 || end > len(rest) || !yield(marker, rest[4:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}

// skip returns b without its first n bytes, if it has that many.
func skip(b []byte, n uint64) []byte { return b[min(n, uint64(len(b))):] }
