package userfile

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"io"
	"strings"
	"testing"
)

func zipped(data []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write(data) // a buffer cannot fail
	w.Close()
	return out.Bytes()
}

func TestPackedOrNot(t *testing.T) {
	for _, data := range [][]byte{[]byte("a,b"), zipped([]byte("a,b"))} {
		var got []byte
		err := InMemory("f", data).Read(func(r *bufio.Reader) (err error) {
			got, err = io.ReadAll(r)
			return err
		})
		if string(got) != "a,b" || err != nil {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	small := zipped([]byte("some text"))
	damaged := bytes.Clone(small)
	damaged[len(damaged)-5] ^= 1
	for want, f := range map[string]File{
		"f: the gzip file is truncated": InMemory("f", small[:len(small)-6]),
		"f: the gzip file is damaged":   InMemory("f", damaged),
		"250 times its size":            InMemory("f", bytes.Repeat(zipped(make([]byte, 1<<20)), 3000)),
		"the limit is 2000 MB":          {Name: "f", Size: MaxBytes + 1},
	} {
		err := f.Blame(f.Read(func(r *bufio.Reader) error {
			_, _ = r.Peek(100) // an error must outlast this
			_, err := r.Discard(MaxBytes)
			return err
		}))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
