//go:build go1.27

package kernel

const (
	vectorBytes = 16
	blockRows   = 24 // of A, which stay in the second-level cache even when splatted
)

var vectorized = true
