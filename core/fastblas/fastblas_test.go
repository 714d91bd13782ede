package fastblas_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
	"gonum.org/v1/gonum/blas/testblas"

	"example.com/polylab/core/fastblas"
	"example.com/polylab/core/seeded"
)

func TestReplacedRoutinesPassGonumsTests(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	impl := fastblas.Implementation{}
	testblas.DdotTest(t, impl)
	testblas.DaxpyTest(t, impl)
	testblas.DscalTest(t, impl)
	testblas.Dnrm2Test(t, impl)
	testblas.DgemvTest(t, impl)
	testblas.DgerTest(t, impl)
	testblas.DsymvTest(t, impl)
	testblas.Dsyr2Test(t, impl)
	testblas.DtrmmTest(t, impl)
	testblas.Dsyr2kTest(t, impl)
	testblas.TestDgemm(t, impl)
}

// routines lists the kinds of each replaced routine's arguments. A matrix comes with its stride,
// and a vector with its increment.
var routines = map[string]string{
	"Ddot":   "size vector vector",
	"Daxpy":  "size scalar vector vector",
	"Dscal":  "size scalar vector",
	"Dnrm2":  "size vector",
	"Dgemv":  "transpose size size scalar matrix vector scalar vector",
	"Dsymv":  "half size scalar matrix vector scalar vector",
	"Dger":   "size size scalar vector vector matrix",
	"Dsyr2":  "half size scalar vector vector matrix",
	"Dgemm":  "transpose transpose size size size scalar matrix matrix scalar matrix",
	"Sgemm":  "transpose transpose size size size scalar matrix matrix scalar matrix",
	"Dtrmm":  "side half transpose diagonal size size scalar matrix matrix",
	"Dsyr2k": "half transpose size size scalar matrix matrix scalar matrix",
}

// pick returns one of the usual values or, one time in twelve, of the odd ones.
func pick[T any](rng *rand.Rand, usual []T, odd ...T) T {
	if rng.IntN(12) == 0 {
		return odd[rng.IntN(len(odd))]
	}
	return usual[rng.IntN(len(usual))]
}

// elements draws small whole numbers, on which arithmetic is exact in any order, and now and
// then some that are not finite. The slice has room beyond its end, which a routine must not use.
func elements[T float32 | float64](rng *rand.Rand, length int) []T {
	x := make([]T, 400)
	for i := range x {
		x[i] = T(rng.IntN(7) - 3)
	}
	for range pick(rng, []int{0, 0, 1}, 30) {
		x[rng.IntN(length+1)] = T(pick(rng, []float64{math.Inf(1), math.Inf(-1)}, math.NaN()))
	}
	return x[:length]
}

func arguments[T float32 | float64](rng *rand.Rand, kinds string) (args []any) {
	for kind := range strings.FieldsSeq(kinds) {
		switch kind {
		case "size":
			args = append(args, pick(rng, []int{1, 2, 5, 9, 12, 17}, 0, -1))
		case "scalar":
			args = append(args, T(pick(rng, []float64{0, 1, -1, 2}, math.Inf(1), math.NaN())))
		case "vector":
			args = append(args, elements[T](rng, pick(rng, []int{17, 34}, 0, 4, 16)), pick(rng, []int{1, 1, 1, 2, -1}, 0, -2))
		case "matrix":
			args = append(args, elements[T](rng, pick(rng, []int{289, 340}, 0, 24, 288)), pick(rng, []int{17, 19}, -1, 0, 5))
		case "transpose":
			args = append(args, pick(rng, []blas.Transpose{blas.NoTrans, blas.Trans}, blas.ConjTrans, 0))
		case "half":
			args = append(args, pick(rng, []blas.Uplo{blas.Lower, blas.Lower, blas.Upper}, blas.All))
		case "side":
			args = append(args, pick(rng, []blas.Side{blas.Left, blas.Right}, 0))
		case "diagonal":
			args = append(args, pick(rng, []blas.Diag{blas.Unit, blas.NonUnit}, 0))
		}
	}
	return args
}

// call runs a routine on seeded arguments. It returns the result, all that the slices have room for, and any panic.
func call(impl any, name string, seed int) (numbers []float64, panicked any) {
	draw := arguments[float64]
	if name[0] == 'S' {
		draw = arguments[float32]
	}
	args := draw(seeded.New(seed), routines[name])
	if name == "Dgemv" && args[0] != blas.NoTrans && args[10] == 1 {
		// Without assembly, gonum clears all of y for β = 0, even past the n elements that are its to change.
		y, n := args[9].([]float64), args[2].(int)
		args[9] = y[:min(max(n, 0), len(y))]
	}
	var in []reflect.Value
	for _, arg := range args {
		in = append(in, reflect.ValueOf(arg))
	}
	defer func() {
		panicked = recover()
		for _, arg := range in {
			if arg.Kind() == reflect.Slice {
				whole := arg.Slice(0, arg.Cap())
				for i := range whole.Len() {
					numbers = append(numbers, whole.Index(i).Float())
				}
			}
		}
	}()
	for _, result := range reflect.ValueOf(impl).MethodByName(name).Call(in) {
		numbers = append(numbers, result.Float())
	}
	return numbers, nil
}

func TestOddArgumentsMeanWhatTheyDoToGonum(t *testing.T) {
	calls := 2000
	if testing.Short() {
		calls = 150
	}
	same := func(x, y float64) bool { return x == y || math.Abs(x-y) < 1e-13 || math.IsNaN(x) && math.IsNaN(y) }
	for name := range routines {
		t.Run(name, func(t *testing.T) {
			panics := 0
			for seed := range calls {
				got, gotPanic := call(fastblas.Implementation{}, name, seed)
				want, wantPanic := call(gonum.Implementation{}, name, seed)
				if fmt.Sprint(gotPanic) != fmt.Sprint(wantPanic) {
					t.Fatalf("seed %d: the panic is %v, want %v", seed, gotPanic, wantPanic)
				}
				if !slices.EqualFunc(got, want, same) {
					t.Fatalf("seed %d: the numbers differ from gonum's", seed)
				}
				if wantPanic != nil {
					panics++
				}
			}
			if panics == 0 || panics > 3*calls/4 {
				t.Errorf("%d of %d calls are invalid, which leaves one kind untested", panics, calls)
			}
		})
	}
}
