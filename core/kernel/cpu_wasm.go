//go:build go1.27

package kernel

const vectorBytes = 16

var vectorized = true
