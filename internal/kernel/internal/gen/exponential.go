package main

import "example.com/polylab/internal/kernel/internal/asm"

// exponential emits a function of exp(−z) = 2ᵏ·(1 + q), where k is an integer
// and q is small. finish turns q into the result, given 2ᵏ and a vector of
// ones. Package kernel's expTable lays out the constants.
func exponential(f *asm.Func, doubled bool, finish func(q, power, one asm.Vec)) {
	const low, high, log2e, shifter, ln2High, ln2Low, taylor = 0, 1, 2, 3, 4, 5, 6
	terms, mantissa := 14, 52
	if f.Lane == asm.F32 {
		terms, mantissa = 8, 23
	}
	table := f.Arg("constants")
	inGroups(f, f.Arg("x"), 4, func(qs, rs []asm.Vec) {
		powers, c := f.Vecs(len(rs)), f.Vec()
		with := func(constant int, step func(q, r, power asm.Vec)) {
			f.Splat(c, table, constant*f.Size)
			for i, q := range qs {
				step(q, rs[i], powers[i])
			}
		}
		with(low, func(_, r, _ asm.Vec) {
			if doubled {
				f.Add(r, r, r)
			}
			f.AtLeast(r, c)
		})
		with(high, func(_, r, _ asm.Vec) { f.AtMost(r, c) })
		with(log2e, func(k, r, _ asm.Vec) { f.Mul(k, r, c) })
		with(shifter, func(k, _, power asm.Vec) {
			f.Add(power, k, c)
			f.Sub(k, power, c)
			f.ShiftLeft(power, mantissa)
		})
		with(ln2High, func(k, r, _ asm.Vec) { f.MulThenAdd(r, k, c) })
		with(ln2Low, func(k, r, _ asm.Vec) { f.MulThenAdd(r, k, c) })
		with(taylor+terms-1, func(q, r, _ asm.Vec) { f.Mul(q, r, c) })
		for t := terms - 2; t > 0; t-- {
			with(taylor+t, func(q, r, _ asm.Vec) {
				f.Add(q, q, c)
				f.Mul(q, q, r)
			})
		}
		with(taylor, func(q, _, power asm.Vec) { finish(q, power, c) })
	})
}

func decayEach(f *asm.Func) {
	exponential(f, false, func(q, power, one asm.Vec) {
		f.Add(q, q, one)
		f.Mul(q, q, power)
	})
}

func sigmoidEach(f *asm.Func) {
	exponential(f, false, func(q, power, one asm.Vec) {
		f.Add(q, q, one)
		f.Mul(q, q, power)
		f.Add(q, q, one)
		f.Div(q, one, q)
	})
}

// tanhEach divides 1 − exp(−2z) by 1 + exp(−2z), in a way that keeps the digits of a small z.
func tanhEach(f *asm.Func) {
	exponential(f, true, func(q, power, one asm.Vec) {
		f.Scope(func() {
			above := f.Vec()
			f.Mul(q, q, power)
			f.Sub(above, one, power)
			f.Sub(above, above, q)
			f.Add(power, power, one)
			f.Add(power, power, q)
			f.Div(q, above, power)
		})
	})
}
