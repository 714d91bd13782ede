package modelfile

import (
	"bytes"
	"io"
)

// Summary is what a file's header says of its model.
type Summary struct {
	Kind    string
	Classes []string
	Origin
}

// ReadSummary reads a file's header, and none of its weights.
func ReadSummary(r io.Reader) (Summary, error) {
	meta, _, err := readHeader(&bytes.Buffer{}, r)
	if err != nil {
		return Summary{}, err
	}
	classes, err := meta.classes()
	if err != nil {
		return Summary{}, err
	}
	origin, err := meta.origin()
	return Summary{meta["kind"], classes, origin}, err
}
