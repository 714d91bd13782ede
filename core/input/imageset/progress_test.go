package imageset

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/input/userfile"
)

func TestProgressFollowsAndStopsEachFormat(t *testing.T) {
	const n = 2 * streamBatch
	var idx bytes.Buffer
	if err := dataset.WriteIDXImages(&idx, dataset.Set{Images: make([]uint8, n*dataset.Pixels)}); err != nil {
		t.Fatal(err)
	}
	stop := errors.New("stop")
	for name, contents := range map[string]string{
		"idx":     idx.String(),
		"csv":     strings.Repeat("1"+strings.Repeat(",0,255", dataset.Pixels/2)+"\n", n),
		"strokes": strings.Repeat(`{"strokes":[[[0,0],[1,1]]]}`+"\n", n),
	} {
		var last float64
		options := Options{Progress: func(done float64) error {
			if last = done; done > 0 {
				return stop
			}
			return nil
		}}
		for part := range Read([]userfile.File{userfile.InMemory(name, []byte(contents))}, options) {
			if !errors.Is(part.Err, stop) || last != 0.5 {
				t.Errorf("%s ended at %v with %v", name, last, part.Err)
			}
		}
	}
}
