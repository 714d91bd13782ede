package kernel

import (
	"math"
	"slices"
	"sync"
)

// The shape of a [Spectral] convolution.
const (
	SpectralSide = 14 // of both maps
	SpectralIn   = 16 // the most channels of x
	SpectralOut  = 32 // the channels of z
)

const (
	period         = 16         // of the transforms
	columns        = period / 2 // of a spectrum
	scratchVectors = 96         // that a transform may put aside
)

// Spectral is a [Convolution] of one shape, with a bias, that only goes forward. It multiplies spectra:
// 512 multiplications for a pair of channels, where 5×5 filters take 4,900. The spectrum of a map is
//
//	X[p,q] = Σ x[i,j]·exp(2πi·(p·i + (2q + ½)·j)/16),  p < 16, q < 8.
//
// With a period of 16, two rows and columns of zeros pad the map on both sides. The half makes the other eight
// columns the conjugates of these, with none that is its own. The transform is orthogonal, so it is as
// accurate as summing the products. After going across the rows, one column is finished at a time.
type Spectral struct {
	in      int
	weights []float32 // [q][p][block of out][in][real, imaginary][out in the block]
	bias    [SpectralOut]float32
}

// SpectralWork is the memory in which one goroutine applies a [Spectral].
type SpectralWork struct {
	xRows   [columns * SpectralSide * 2 * SpectralIn]float32 // [q][i][real, imaginary][channel]
	zRows   [columns * SpectralSide * 2 * SpectralOut]float32
	x       [period * 2 * SpectralIn]float32 // one column: [p][real, imaginary][channel]
	z       [period * 2 * SpectralOut]float32
	scratch [scratchVectors * vectorBytes / 4]float32
}

// mixBlock is the number of channels of z that are summed together: four vectors.
const mixBlock = vectorBytes

// phase returns the sine and cosine by which x[i,j] counts in X[p,q].
func phase(p, q, i, j int) (sin, cos float32) {
	s, c := math.Sincos(2 * math.Pi * (float64(p*i+2*q*j) + float64(j)/2) / period)
	return float32(s), float32(c)
}

// NewSpectral takes filters w[u,v,c,k] with a side of 1, 3 or 5, for an even number of channels c.
func NewSpectral(side, in int, w, bias []float32) *Spectral {
	if side%2 != 1 || side > FilterSide || in%2 != 0 || in > SpectralIn {
		panic("kernel: no spectral convolution of that shape")
	}
	const frequencies = columns * period
	s := &Spectral{in, make([]float32, frequencies*2*in*SpectralOut), [SpectralOut]float32(bias)}
	filters, waves, response := View(side*side, in*SpectralOut, w), New[float32](2, side*side), New[float32](2, in*SpectralOut)
	for f := range frequencies {
		for tap := range waves.Cols {
			waves.Row(1)[tap], waves.Row(0)[tap] = phase(f%period, f/period, side/2-tap/side, side/2-tap%side)
		}
		Gemm(1./frequencies, waves, filters, 0, response)
		for k := 0; k < SpectralOut; k += mixBlock {
			block := View(in, 2*mixBlock, s.weights[(f*SpectralOut+k)*2*in:])
			for part := range 2 {
				from := View(in, SpectralOut, response.Row(part)).Slice(0, in, k, k+mixBlock)
				Copy(block.Slice(0, in, part*mixBlock, (part+1)*mixBlock), from)
			}
		}
	}
	return s
}

// Apply sets z = w ∗ x + bias. The two do not overlap.
func (s *Spectral) Apply(z, x []float32, work *SpectralWork) {
	const pixels, column = SpectralSide * SpectralSide, 2 * SpectralSide
	z, x = z[:pixels*SpectralOut], x[:pixels*s.in]
	if s.in < SpectralIn { // z has room for x with gaps, whose contents no product uses
		Copy(View(pixels, SpectralIn, z).Slice(0, pixels, 0, s.in), View(pixels, s.in, x))
		x = z
	}
	if !vectorized {
		s.applyPlain(z, x, work)
		return
	}
	fourierAcross(work.xRows[:], x, work.scratch[:])
	for q := range columns {
		fourierDown(work.x[:], work.xRows[q*column*SpectralIn:], work.scratch[:])
		mixChannels(s.in, work.z[:], work.x[:], s.weights[q*len(s.weights)/columns:])
		fourierDownBack(work.zRows[q*column*SpectralOut:], work.z[:], work.scratch[:])
	}
	fourierAcrossBack(z, work.zRows[:], work.scratch[:], s.bias[:])
}

// fourierMatrices returns the transforms across and down as real matrices. Their transposes go back.
var fourierMatrices = sync.OnceValues(func() (across, down Matrix[float32]) {
	across, down = New[float32](2*columns, SpectralSide), New[float32](2*period, 2*SpectralSide)
	for i := range SpectralSide {
		for q := range columns {
			across.Row(columns + q)[i], across.Row(q)[i] = phase(0, q, 0, i)
		}
		for p := range period {
			sin, cos := phase(p, 0, i, 0)
			copy(down.Row(2 * p)[2*i:], []float32{cos, -sin})
			copy(down.Row(2*p + 1)[2*i:], []float32{sin, cos})
		}
	}
	return across, down
})

// applyPlain transforms by matrices. Its half-transformed maps are laid out as [i][real, imaginary][q][channel].
func (s *Spectral) applyPlain(z, x []float32, work *SpectralWork) {
	across, down := fourierMatrices()
	row := func(data []float32, lines, channels, i int) Matrix[float32] {
		return View(lines, channels, data[i*lines*channels:])
	}
	column := func(data []float32, channels, q int) Matrix[float32] {
		return View(2*SpectralSide, columns*channels, data).Slice(0, 2*SpectralSide, q*channels, (q+1)*channels)
	}
	for i := range SpectralSide {
		Gemm(1, across, row(x, SpectralSide, SpectralIn, i), 0, row(work.xRows[:], period, SpectralIn, i))
	}
	for q := range columns {
		Gemm(1, down, column(work.xRows[:], SpectralIn, q), 0, View(2*period, SpectralIn, work.x[:]))
		s.mixPlain(work.z[:], work.x[:], s.weights[q*len(s.weights)/columns:])
		Gemm(1, down.T(), View(2*period, SpectralOut, work.z[:]), 0, column(work.zRows[:], SpectralOut, q))
	}
	for pixel := range slices.Chunk(z, SpectralOut) {
		copy(pixel, s.bias[:])
	}
	for i := range SpectralSide {
		Gemm(1, across.T(), row(work.zRows[:], period, SpectralOut, i), 1, row(z, SpectralSide, SpectralOut, i))
	}
}

// mixPlain multiplies each frequency of a column by its complex matrix.
func (s *Spectral) mixPlain(z, x, weights []float32) {
	clear(z)
	for p := range period {
		for k := 0; k < SpectralOut; k += mixBlock {
			re, im := z[2*p*SpectralOut+k:][:mixBlock], z[(2*p+1)*SpectralOut+k:][:mixBlock]
			for c := range s.in {
				a, b, w := x[2*p*SpectralIn+c], x[(2*p+1)*SpectralIn+c], weights[:2*mixBlock]
				for j := range mixBlock {
					re[j] += a*w[j] - b*w[mixBlock+j]
					im[j] += b*w[j] + a*w[mixBlock+j]
				}
				weights = weights[len(w):]
			}
		}
	}
}
