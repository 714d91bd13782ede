package cnn

import (
	"math"

	"example.com/polylab/internal/kernel"
)

// normalizer is a stage's batch normalization. In each channel it makes z into
//
//	γ·(z − μ)/σ + β,
//
// where μ and σ² are the mean and variance of z over the batch's N pixels. It
// learns log γ, so that γ stays positive; a filter can change its sign instead.
type normalizer struct {
	stage          *stage
	logGamma, beta *parameter
	batch          []moments // of the latest batch
	running        []moments // of the latest ten or so, for the trained model
	batches        int
}

type moments struct{ mean, variance float64 }

// sigma is never 0, even in a batch of blank images.
func (m moments) sigma() float64 { return math.Sqrt(m.variance + 1e-5) }

// sums holds, for each channel of one image, Σ a and Σ a·b for some maps a and b.
type sums struct{ plain, product [channels2]float32 }

func (s *sums) set(channels int, a, b []float32) {
	kernel.ChannelSums(s.plain[:channels], s.product[:channels], a, b)
}

// meanOf returns channel c of a batch's sums, each divided by N.
func (n *normalizer) meanOf(batch []sums, c int) (plain, product, pixels float64) {
	for i := range batch {
		plain += float64(batch[i].plain[c])
		product += float64(batch[i].product[c])
	}
	pixels = float64(len(batch) * n.stage.side * n.stage.side)
	return plain / pixels, product / pixels, pixels
}

// affine writes channel c's normalization as scale·z + shift.
func (n *normalizer) affine(c int, m moments) (scale, shift float32) {
	s := math.Exp(float64(n.logGamma.value[c])) / m.sigma()
	return float32(s), n.beta.value[c] - float32(s*m.mean)
}

// forward sets the stage's scale and shift from the sums of z and z².
func (n *normalizer) forward(batch []sums) {
	n.batches++
	weight := 1 / float64(min(n.batches, 10))
	for c := range n.batch {
		mean, square, _ := n.meanOf(batch, c)
		m, r := moments{mean, max(0, square-mean*mean)}, &n.running[c]
		n.batch[c] = m
		r.mean += weight * (m.mean - r.mean)
		r.variance += weight * (m.variance - r.variance)
		n.stage.scale[c], n.stage.shift[c] = n.affine(c, m)
	}
}

// backward takes the sums of dy and dy·z. With ẑ = (z − μ)/σ,
//
//	dβ = Σ dy,   dγ = Σ dy·ẑ,   dz = γ/σ·(dy − dβ/N − ẑ·dγ/N).
//
// The last two terms of dz become the stage's slope·z + offset.
func (n *normalizer) backward(batch []sums) {
	for c, m := range n.batch {
		dy, dyz, pixels := n.meanOf(batch, c)
		scale := float64(n.stage.scale[c])
		dLogGamma := scale * (dyz - m.mean*dy) // γ·dγ/N
		slope := -dLogGamma / (m.sigma() * m.sigma())
		n.beta.gradient[c] = float32(dy * pixels)
		n.logGamma.gradient[c] = float32(dLogGamma * pixels)
		n.stage.slope[c] = float32(slope)
		n.stage.offset[c] = float32(-scale*dy - slope*m.mean)
	}
}

// fold moves the running normalization into the weights and shift of s, a copy
// of the stage.
func (n *normalizer) fold(s *stage) {
	for c, m := range n.running {
		var scale float32
		scale, s.shift[c] = n.affine(c, m)
		for i := c; i < len(s.weight); i += s.out {
			s.weight[i] *= scale
		}
	}
}
