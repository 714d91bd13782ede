package main

import (
	"math"

	"example.com/polylab/internal/kernel/internal/asm"
)

// These repeat the kernel package's constants, whose file explains the transforms and the layouts.
const (
	spectralSide = 14
	spectralIn   = 16
	spectralOut  = 32
	period       = 16
)

// defineSpectral writes the fast Fourier transforms of a convolution, and the products between them.
func defineSpectral(file *asm.File) {
	file.Func("fourierAcross", "dst, src, scratch []float32", asm.F32, fourierAcross)
	file.Func("fourierDown", "dst, src, scratch []float32", asm.F32, func(f *asm.Func) {
		fourierDown(f, spectralIn, spectralSide, period, 1)
	})
	file.Func("mixChannels", "in int, z, x, w []float32", asm.F32, mixChannels)
	file.Func("fourierDownBack", "dst, src, scratch []float32", asm.F32, func(f *asm.Func) {
		fourierDown(f, spectralOut, period, spectralSide, -1)
	})
	file.Func("fourierAcrossBack", "dst, src, scratch, bias []float32", asm.F32, fourierAcrossBack)
}

// pair is a complex number.
type pair struct{ re, im term }

// turn multiplies z by exp(2πi·turns).
func (p *program) turn(z pair, turns float64) pair {
	sin, cos := math.Sincos(2 * math.Pi * turns)
	if math.Abs(math.Abs(sin)-math.Abs(cos)) < 1e-9 { // two multiplications will do
		w := pair{p.times(sin/cos, z.re), p.times(sin/cos, z.im)}
		return pair{p.times(cos, p.add(z.re, w.im.negated())), p.times(cos, p.add(z.im, w.re))}
	}
	return pair{p.add(p.times(cos, z.re), p.times(-sin, z.im)), p.add(p.times(sin, z.re), p.times(cos, z.im))}
}

// fourier returns, for each k below n, Σ x(j)·exp(sign·2πi·j(k + shift)/n) over j below n, a power of two.
func (p *program) fourier(n int, x func(j int) pair, sign, shift float64) []pair {
	if n == 1 {
		return []pair{x(0)}
	}
	even := p.fourier(n/2, func(j int) pair { return x(2 * j) }, sign, shift)
	odd := p.fourier(n/2, func(j int) pair { return x(2*j + 1) }, sign, shift)
	sums := make([]pair, n)
	for k, a := range even {
		b := p.turn(odd[k], sign*(float64(k)+shift)/float64(n))
		sums[k].re, sums[k+n/2].re = p.add(a.re, b.re), p.add(a.re, b.re.negated())
		sums[k].im, sums[k+n/2].im = p.add(a.im, b.im), p.add(a.im, b.im.negated())
	}
	return sums
}

// count returns a new register holding n.
func count(f *asm.Func, n int) asm.Int {
	r := f.Int()
	f.Emit("I64Const $%[2]d; Set %[1]s", "MOVQ $%[2]d, %[1]s", r, n)
	return r
}

// eachVector emits a pass over some channels, after which the pointers are where they were.
func eachVector(f *asm.Func, channels int, body func(), pointers ...asm.Int) {
	f.While(count(f, channels), f.Lanes, func() {
		body()
		for _, p := range pointers {
			f.Advance(p, f.Bytes)
		}
	})
	for _, p := range pointers {
		f.Advance(p, -4*channels)
	}
}

func fourierAcross(f *asm.Func) {
	const line, column = 4 * spectralIn, 2 * spectralSide * 4 * spectralIn
	p, dst, src := new(program), f.Arg("dst"), f.Arg("src")
	x := func(j int) (z pair) {
		z.re = input(src, j*line)
		if j+period/2 < spectralSide {
			z.im = input(src, (j+period/2)*line)
		}
		return z
	}
	for q, z := range p.fourier(period/2, x, 1, 0.25) {
		p.output(dst, q*column, z.re)
		p.output(dst, q*column+line, z.im)
	}
	p.emit(f, f.Arg("scratch"), func(body func()) {
		f.While(count(f, spectralSide), 1, func() {
			eachVector(f, spectralIn, body, dst, src)
			f.Advance(src, spectralSide*line)
			f.Advance(dst, 2*line)
		})
	})
}

// fourierDown transforms one column, of which it reads and writes only so many rows.
func fourierDown(f *asm.Func, channels, read, written int, sign float64) {
	p, dst, src, line := new(program), f.Arg("dst"), f.Arg("src"), 4*channels
	x := func(i int) pair {
		if i >= read {
			return pair{}
		}
		return pair{input(src, 2*i*line), input(src, (2*i+1)*line)}
	}
	for i, z := range p.fourier(period, x, sign, 0)[:written] {
		p.output(dst, 2*i*line, z.re)
		p.output(dst, (2*i+1)*line, z.im)
	}
	p.emit(f, f.Arg("scratch"), func(body func()) { eachVector(f, channels, body, dst, src) })
}

func fourierAcrossBack(f *asm.Func) {
	const line, column = 4 * spectralOut, 2 * spectralSide * 4 * spectralOut
	p, dst, src, biases := new(program), f.Arg("dst"), f.Arg("src"), f.Arg("bias")
	x := func(q int) pair { return pair{input(src, q*column), input(src, q*column+line)} }
	bias := input(biases, 0)
	for j, z := range p.fourier(period/2, x, -1, 0) {
		z = p.turn(z, -float64(j)/(2*period))
		p.output(dst, j*line, p.add(z.re, bias))
		if j+period/2 < spectralSide {
			p.output(dst, (j+period/2)*line, p.add(z.im, bias))
		}
	}
	p.emit(f, f.Arg("scratch"), func(body func()) {
		f.While(count(f, spectralSide), 1, func() {
			eachVector(f, spectralOut, body, dst, src, biases)
			f.Advance(dst, spectralSide*line)
			f.Advance(src, 2*line)
		})
	})
}

// mixChannels multiplies each frequency of a column by its complex matrix, four vectors of
// channels at a time. The number of channels that come in is even.
func mixChannels(f *asm.Func) {
	const vectors = 4
	z, x, w := f.Arg("z"), f.Arg("x"), f.Arg("w")
	f.While(count(f, period), 1, func() {
		f.While(count(f, spectralOut), vectors*f.Lanes, func() {
			re, im, a, b, weight, from := f.Vecs(vectors), f.Vecs(vectors), f.Vec(), f.Vec(), f.Vec(), f.Copy(x)
			f.Zero(re...)
			f.Zero(im...)
			f.While(f.Arg("in"), 2, func() {
				for c := range 2 {
					f.Splat(a, from, 4*c)
					f.Splat(b, from, 4*(c+spectralIn))
					for j := range vectors {
						f.Load(weight, w, (2*c*vectors+j)*f.Bytes)
						f.MulAdd(re[j], a, weight)
						f.MulAdd(im[j], b, weight)
					}
					for j := range vectors {
						f.Load(weight, w, ((2*c+1)*vectors+j)*f.Bytes)
						f.MulSub(re[j], b, weight)
						f.MulAdd(im[j], a, weight)
					}
				}
				f.Advance(from, 2*4)
				f.Advance(w, 4*vectors*f.Bytes)
			})
			for j := range vectors {
				f.Store(z, j*f.Bytes, re[j])
				f.Store(z, j*f.Bytes+4*spectralOut, im[j])
			}
			f.Advance(z, vectors*f.Bytes)
		})
		f.Advance(z, 4*spectralOut)
		f.Advance(x, 2*4*spectralIn)
	})
}
