package kernel

import "golang.org/x/sys/cpu"

const (
	vectorBytes = 32
	blockRows   = 96 // of A, which stay in the second-level cache; a multiple of every tile's height
)

var vectorized = cpu.X86.HasAVX2 && cpu.X86.HasFMA
