package pixelreg

import (
	"math"

	"example.com/polylab/core/model"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

// stageShape describes a polynomial of degree 2 from one square map of
// channels to a smaller one. It projects each patch on some filters, forms the
// projections and their products, and pools each of these under a Gaussian.
type stageShape struct {
	side, channels int     // of the map that comes in, which gets a border of zeros
	patch, filters int     // a patch's side, and the number of projections
	pooled         int     // the side of the map that goes out
	sigma          float64 // of the Gaussian, in patches
	whitening      float64 // a filter is divided by its variance to this power
	gain           float64 // and multiplied by this, which favours products over projections
}

// across returns the number of patches in a row.
func (s stageShape) across() int { return s.side + 3 - s.patch }

func (s stageShape) patchLen() int { return s.patch * s.patch * s.channels }

func (s stageShape) outChannels() int { return kernel.QuadraticTerms(s.filters) }

func (s stageShape) outLen() int { return s.pooled * s.pooled * s.outChannels() }

// pooling returns the matrix that pools along one axis. Each row is a Gaussian,
// cut at 2% of its peak and scaled to sum to 1.
func (s stageShape) pooling() kernel.Matrix[float32] {
	pool := kernel.New[float32](s.pooled, s.across())
	for i := range pool.Rows {
		centre := (float64(i)+0.5)*float64(pool.Cols)/float64(pool.Rows) - 0.5
		var sum float32
		for j := range pool.Cols {
			if d := (float64(j) - centre) / s.sigma; math.Exp(-d*d/2) >= 0.02 {
				pool.Set(i, j, float32(math.Exp(-d*d/2)))
				sum += pool.At(i, j)
			}
		}
		kernel.Scale(1/sum, pool.Row(i))
	}
	return pool
}

// stage is a stageShape with its filters: a patch v has the projections weights·v + bias.
type stage struct {
	weights kernel.Matrix[float32]
	bias    []float32
}

func (s stageShape) blank() stage {
	return stage{kernel.New[float32](s.filters, s.patchLen()), make([]float32, s.filters)}
}

// principal takes as filters the leading principal components of patches.
func (s stageShape) principal(mean []float64, covariance linalg.Matrix) stage {
	variances, components := linalg.Eigen(covariance)
	floor := 1e-4*variances[len(mean)-1] + 1e-8 // for maps that hardly vary
	learnt := s.blank()
	for k := range s.filters {
		i := len(mean) - 1 - k
		filter := components.Row(i)
		kernel.Scale(s.gain*math.Pow(max(variances[i], floor), -s.whitening), filter)
		for j, w := range filter {
			learnt.weights.Set(k, j, float32(w))
		}
		learnt.bias[k] = float32(-kernel.Dot(filter, mean))
	}
	return learnt
}

// moments returns the mean and the covariance of the patches of some maps, a map to a row.
func (s stageShape) moments(maps kernel.Matrix[float32], watch model.Watcher) (mean []float64, covariance linalg.Matrix, err error) {
	d, patches := s.patchLen(), kernel.NewPatches(s.side, s.channels, s.patch)
	rows := kernel.New[float32](s.across()*s.across(), d+1) // a column of ones yields the sums
	for i := range rows.Rows {
		rows.Set(i, d, 1)
	}
	gram, sums := kernel.New[float32](d+1, d+1), linalg.New(d+1, d+1)
	for i := range maps.Rows {
		if i%100 == 0 {
			if err := watch.Tell(0, nil); err != nil {
				return nil, covariance, err
			}
		}
		patches.Load(maps.Row(i))
		patches.Form(rows.Slice(0, rows.Rows, 0, d))
		kernel.Gram(1, rows.T(), 0, gram)
		for j, g := range gram.Data {
			sums.Data[j] += float64(g)
		}
	}
	kernel.Scale(1/sums.At(d, d), sums.Data)
	mean, covariance = sums.Row(d)[:d], sums.Slice(0, d, 0, d)
	for i, m := range mean {
		kernel.Axpy(-m, mean, covariance.Row(i))
	}
	return mean, covariance, nil
}
