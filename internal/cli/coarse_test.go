package cli

import (
	"strings"
	"testing"
)

func TestCoarseScansAreRead(t *testing.T) {
	for _, model := range []string{"pen-poly4", "pen-cnn"} {
		if o := call("classify", "--model", model, ordinaryImages+"coarse-8x8.csv"); !strings.Contains(o.stderr, "(10 of 10)") {
			t.Errorf("%s: %s", model, o.stderr)
		}
	}
}
