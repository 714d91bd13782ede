package kernel

import "golang.org/x/sys/cpu"

const vectorBytes = 32

var vectorized = cpu.X86.HasAVX2 && cpu.X86.HasFMA
