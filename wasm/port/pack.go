//go:build js

package port

import (
	"bytes"
	"io"
	"syscall/js"
)

// packBytes is the size at which a pack is full.
const packBytes = 1 << 20

// Packer keeps small files end to end in a few Blobs. To make, send or read a
// Blob is a call to another process, which takes longer than decoding a small picture.
type Packer struct {
	contents []byte
	members  []js.Value
}

// Add returns a file as {name, size, offset, pack}. It has its pack after the next Flush.
func (p *Packer) Add(name string, contents []byte) js.Value {
	member := js.ValueOf(map[string]any{"name": name, "size": len(contents), "offset": len(p.contents)})
	p.contents, p.members = append(p.contents, contents...), append(p.members, member)
	if len(p.contents) >= packBytes {
		p.Flush()
	}
	return member
}

// Flush ends a pack.
func (p *Packer) Flush() {
	pack := Blob(p.contents)
	for _, member := range p.members {
		member.Set("pack", pack)
	}
	p.contents, p.members = p.contents[:0], nil
}

// Blob copies bytes into a new Blob.
func Blob(b []byte) js.Value { return js.Global().Get("Blob").New([]any{Array(b)}) }

// lastPack is the one that was last read, since files are read in their order.
var lastPack struct {
	blob     js.Value
	contents []byte
}

func openMember(pack js.Value, offset, size int) io.Reader {
	if !pack.Equal(lastPack.blob) {
		contents := make([]byte, pack.Get("size").Int())
		if _, err := io.ReadFull(&blobReader{blob: pack, size: len(contents)}, contents); err != nil {
			return &blobReader{blob: pack, offset: offset, size: offset + size} // which reports it
		}
		lastPack.blob, lastPack.contents = pack, contents
	}
	return bytes.NewReader(lastPack.contents[offset : offset+size])
}
