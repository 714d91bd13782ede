//go:build go1.27

package kernel

const (
	vectorBytes = 16
	blockRows   = 24 // of A, which stay in the second-level cache even when splatted
)

// Being a constant, vectorized keeps the plain twins out of the download.
const vectorized = true
