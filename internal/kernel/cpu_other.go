//go:build !amd64 && !(wasm && go1.27)

package kernel

const (
	vectorBytes = 16
	blockRows   = 96
)

const vectorized = false
