package oracle

import (
	"fmt"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
)

// foreign is a matrix that has nothing but the methods of the interface.
type foreign struct{ mat.Matrix }

// Strided returns a copy of m that is a slice of a larger matrix.
func Strided(m mat.Matrix) *mat.Dense {
	rows, columns := m.Dims()
	slice := mat.NewDense(rows+2, columns+3, nil).Slice(1, rows+1, 2, columns+2).(*mat.Dense)
	slice.Copy(m)
	return slice
}

// Forms returns the same matrix, by name, in the other forms that a caller may have it in.
func Forms(m *mat.Dense) map[string]mat.Matrix {
	return map[string]mat.Matrix{"transpose": mat.DenseCopyOf(m.T()).T(), "slice": Strided(m), "own type": foreign{m}}
}

// Panics fails the test unless call panics with a message that holds cause.
func Panics(t testing.TB, cause string, call func()) {
	t.Helper()
	message := func() (message string) {
		defer func() { message = fmt.Sprint(recover()) }()
		call()
		return
	}()
	if !strings.Contains(message, cause) {
		t.Errorf("the panic is %s, want one that says %q", message, cause)
	}
}
