// Package kernel holds the inner loops: matrix products and vector operations
// in 128-bit WebAssembly and AVX2 assembly, each beside a twin in plain Go.
// The twins run wherever vectorized is false. Every function may
// be called from several goroutines at once.
//
// Some functions promise the same bits on every processor. Their assembly never
// fuses a multiplication and an addition, and their twins convert each product,
// as in T(x*y) + z, which forbids Go to.
package kernel

import "unsafe"

//go:generate go run ./internal/gen

// sizeOf returns the bytes in a T. Comparisons of it are settled at compile time.
func sizeOf[T Float]() int { return int(unsafe.Sizeof(T(0))) }

// lanesOf returns the number of Ts in a vector.
func lanesOf[T Float]() int { return vectorBytes / int(unsafe.Sizeof(T(0))) }

func address[T Float](x []T) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(x)) }

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// grow returns the first n elements of *buffer, which it replaces if too short.
func grow[T any](buffer *[]T, n int) []T {
	if len(*buffer) < n {
		*buffer = make([]T, n)
	}
	return (*buffer)[:n]
}
