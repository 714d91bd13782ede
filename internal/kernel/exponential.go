//nolint:unconvert // converting a product keeps Go from fusing it with a sum
package kernel

import (
	"math"
	"unsafe"
)

// The functions of this file give the same bits on every processor, which those of package math do not.

// expTable holds the constants that write exp(−z) as 2ᵏ·exp(−r), with k an integer and |r| ≤ ln 2/2.
type expTable[T Float] struct {
	low, high       T // the bounds of z, within which nothing is subnormal
	minusLog2e      T
	shifter         T     // adding it to k leaves the exponent field of 2ᵏ in the low bits
	ln2High, ln2Low T     // ln 2 in two parts, of which the first times k is exact
	taylor          [14]T // the series of exp(−r), of which float32 needs 8 terms
}

var (
	exp32 = expTable[float32]{-60, 60, -math.Log2E, 3<<22 + 127, 0x1.63p-1, math.Ln2 - 0x1.63p-1, [14]float32{
		1, -1, 1. / 2, -1. / 6, 1. / 24, -1. / 120, 1. / 720, -1. / 5040,
	}}
	exp64 = expTable[float64]{-700, 700, -math.Log2E, 3<<51 + 1023, 0x1.62e42feep-1, math.Ln2 - 0x1.62e42feep-1, [14]float64{
		1, -1, 1. / 2, -1. / 6, 1. / 24, -1. / 120, 1. / 720, -1. / 5040, 1. / 40320, -1. / 362880,
		1. / 3628800, -1. / 39916800, 1. / 479001600, -1. / 6227020800,
	}}
)

func expTableOf[T Float]() *expTable[T] {
	if sizeOf[T]() == 4 {
		return (*expTable[T])(unsafe.Pointer(&exp32))
	}
	return (*expTable[T])(unsafe.Pointer(&exp64))
}

// split writes exp(−z) as power·(1 + q), where power is 2ᵏ.
func (e *expTable[T]) split(z T) (power, q T) {
	z = clamp(z, e.low, e.high)
	shifted := T(z*e.minusLog2e) + e.shifter
	k, terms := shifted-e.shifter, len(e.taylor)
	if sizeOf[T]() == 4 {
		power, terms = T(math.Float32frombits(math.Float32bits(float32(shifted))<<23)), 8
	} else {
		power = T(math.Float64frombits(math.Float64bits(float64(shifted)) << 52))
	}
	r := z + T(k*e.ln2High) + T(k*e.ln2Low)
	for t := terms - 1; t > 0; t-- {
		q = T((q + e.taylor[t]) * r)
	}
	return power, q
}

// Decay replaces each z in x by exp(−z). It first moves z to within ±60 in float32, and ±700 in float64.
func Decay[T Float](x []T) {
	n, e := whole[T](len(x)), expTableOf[T]()
	if n > 0 {
		decayEach(sizeOf[T](), n, address(x), unsafe.Pointer(e))
	}
	for i := n; i < len(x); i++ {
		power, q := e.split(x[i])
		x[i] = (q + 1) * power
	}
}

// Sigmoid replaces each z in x by 1/(1 + exp(−z)), with the exp of [Decay].
func Sigmoid[T Float](x []T) {
	n, e := whole[T](len(x)), expTableOf[T]()
	if n > 0 {
		sigmoidEach(sizeOf[T](), n, address(x), unsafe.Pointer(e))
	}
	for i := n; i < len(x); i++ {
		power, q := e.split(x[i])
		x[i] = 1 / (T((q+1)*power) + 1)
	}
}

// Tanh replaces each z in x by tanh z.
func Tanh[T Float](x []T) {
	n, e := whole[T](len(x)), expTableOf[T]()
	if n > 0 {
		tanhEach(sizeOf[T](), n, address(x), unsafe.Pointer(e))
	}
	for i := n; i < len(x); i++ {
		power, q := e.split(x[i] + x[i])
		q = T(q * power)
		x[i] = (1 - power - q) / (power + 1 + q)
	}
}
