// Package oracle lets tests load the expected values in testdata/oracle and
// compare with them.
package oracle

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Load decodes testdata/oracle/NAME.json into a value of type T, for the
// tests of a package two folders below the module's root.
func Load[T any](t testing.TB, name string) (file T) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("../../testdata/oracle", name+".json"))
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// Absolute fails the test unless |got − want| ≤ tolerance. NaN always fails.
func Absolute(t testing.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %v, want %v ± %.3g", what, got, want, tolerance)
	}
}

// Relative fails the test unless |got − want| ≤ tolerance·|want|.
func Relative(t testing.TB, what string, got, want, tolerance float64) {
	t.Helper()
	Absolute(t, what, got, want, tolerance*math.Abs(want))
}

// Scaled fails the test unless the vectors have one length and differ by at
// most tolerance·max(1, largest |want|) in every entry.
func Scaled(t testing.TB, what string, got, want []float64, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Errorf("%s has %d entries, want %d", what, len(got), len(want))
		return
	}
	scale := 1.0
	for _, w := range want {
		scale = max(scale, math.Abs(w))
	}
	for i := range want {
		Absolute(t, fmt.Sprintf("%s[%d]", what, i), got[i], want[i], tolerance*scale)
	}
}

// Law is an input law as the files describe it.
type Law struct {
	Kind                  string
	Alpha, Beta, Sigma    float64
	Points, Probabilities []float64
}

// String spells the law as a link does.
func (l Law) String() string {
	switch l.Kind {
	case "beta":
		return fmt.Sprintf("beta:%v,%v", l.Alpha, l.Beta)
	case "truncated_gaussian":
		return fmt.Sprintf("gaussian:%v", l.Sigma)
	case "discrete":
		var atoms []string
		for i, x := range l.Points {
			atoms = append(atoms, fmt.Sprintf("%v:%v", x, l.Probabilities[i]))
		}
		return "discrete:" + strings.Join(atoms, ",")
	}
	return l.Kind
}
