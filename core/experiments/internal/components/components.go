// Package components puts images on their principal components, where a small network can learn them.
package components

import (
	"fmt"
	"math"
	"math/rand/v2"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/kernel"
	"example.com/polylab/internal/linalg"
)

// Points are labelled images as a network takes them, with a row of X and of Y for each.
type Points struct {
	// X holds the coordinates, and Y is 1 for the image's class and 0 for the others.
	X, Y   kernel.Matrix[float32]
	Labels []uint8
	// From holds, for a sample, the place of each point among those from which it was drawn.
	From []int
}

// Len returns the number of points.
func (p Points) Len() int { return p.X.Rows }

// Labelled returns the same points with other labels.
func (p Points) Labelled(labels []uint8) Points {
	p.Y, p.Labels = kernel.New[float32](p.Len(), p.Y.Cols), labels
	for i, label := range labels {
		p.Y.Set(i, int(label), 1)
	}
	return p
}

// Sample returns a copy of n random points, or of all if there are fewer.
// From the same stream, a smaller sample is the start of a larger one.
func (p Points) Sample(n int, rng *rand.Rand) Points {
	n = min(n, p.Len())
	x, labels := kernel.New[float32](n, p.X.Cols), make([]uint8, n)
	places := rng.Perm(p.Len())[:n]
	for i, from := range places {
		copy(x.Row(i), p.X.Row(from))
		labels[i] = p.Labels[from]
	}
	return Points{X: x, Y: p.Y, From: places}.Labelled(labels)
}

// Projection is a data set on the leading principal components of its training images.
type Projection struct {
	// Row j of Axes is the picture of coordinate j, which is Axes[j]·(image − the mean image), with white as 1.
	// The rows are orthogonal, and share the length that gives the coordinates a mean square of 1.
	Axes        kernel.Matrix[float32]
	Train, Test Points
	Classes     []string
}

// Projected is [Project] for the images that load reads from some assets, and keeps its result.
// The name tells those images from any others of the same assets.
func Projected(
	l *lab.Library, name string, needs []string, dim int, load func() (train, test dataset.Set, err error),
) (Projection, error) {
	return lab.Remember(l, "projection", fmt.Sprintln(name, dim), needs, func() (Projection, error) {
		train, test, err := load()
		if err != nil {
			return Projection{}, err
		}
		return Project(train, test, dim), nil
	})
}

// Project puts two labelled sets of the same classes on dim components of the first, which is not empty.
// If its images vary in fewer directions than that, the last coordinates are 0.
//
// Training magnifies a last bit, so the coordinates are made the same on every processor: the products
// of float32 are unfused, and the axes are rounded far more coarsely than their float64 can differ.
func Project(train, test dataset.Set, dim int) Projection {
	const grain = 1 << 20
	mean, covariance := moments(train)
	variances, directions := leading(covariance, dim)
	total := 0.0
	for _, variance := range variances {
		total += variance
	}
	axes := kernel.New[float32](dim, dataset.Pixels)
	for j := range variances {
		for p, u := range directions.Row(j) {
			axes.Set(j, p, float32(math.Round(grain*u*math.Sqrt(float64(dim)/total))/grain))
		}
	}
	return Projection{axes, points(train, mean, axes), points(test, mean, axes), train.Classes}
}

// moments returns the mean and the covariance of up to 4,000 images, spread evenly over a set.
func moments(set dataset.Set) (mean []float32, covariance linalg.Matrix) {
	indices := make([]int, min(set.Len(), 4000))
	for i := range indices {
		indices[i] = int(int64(i) * int64(set.Len()) / int64(len(indices)))
	}
	set, mean = set.Pick(indices), make([]float32, dataset.Pixels)
	for i := range set.Len() {
		for p, grey := range set.Image(i) {
			mean[p] += float32(grey) // exactly, so that a pixel which never changes has no variance
		}
	}
	for p := range mean {
		mean[p] /= float32(set.Len())
	}
	gram := kernel.New[float32](dataset.Pixels, dataset.Pixels)
	rows := centred(set, mean)
	kernel.GemmUnfused(rows.T(), rows, 0, gram)
	covariance = linalg.New(dataset.Pixels, dataset.Pixels)
	for i, c := range gram.Data {
		covariance.Data[i] = float64(c) / float64(set.Len())
	}
	return mean, covariance
}

// centred returns a row for each image less the mean, where white is 1.
func centred(set dataset.Set, mean []float32) kernel.Matrix[float32] {
	rows := kernel.New[float32](set.Len(), dataset.Pixels)
	for i := range set.Len() {
		row := rows.Row(i)
		for p, grey := range set.Image(i) {
			row[p] = (float32(grey) - mean[p]) * (1.0 / 255)
		}
	}
	return rows
}

// leading returns up to k of a covariance's largest eigenvalues, without those that are rounding error,
// and their eigenvectors as rows. Each product with the covariance turns a few random rows towards them.
func leading(covariance linalg.Matrix, k int) (values []float64, vectors linalg.Matrix) {
	const products, rounding = 10, 1e-6
	rows, rng := min(2*k+8, covariance.Rows), seeded.New(0)
	basis, turned := linalg.New(rows, covariance.Cols), linalg.New(rows, covariance.Cols)
	for i := range turned.Data {
		turned.Data[i] = rng.NormFloat64()
	}
	var packed kernel.Packed[float64]
	packed.Pack(covariance)
	for range products {
		basis, turned = turned, basis
		orthonormalize(basis)
		kernel.GemmPacked(1, basis, &packed, 0, turned)
	}
	small := linalg.New(rows, rows)
	kernel.Gemm(1, turned, basis.T(), 0, small)
	ascending, mixes := linalg.Eigen(small)
	vectors = linalg.New(k, covariance.Cols)
	for j := rows - 1; len(values) < k && j >= 0 && ascending[j] > rounding*ascending[rows-1]; j-- {
		kernel.Gemv(1, basis.T(), mixes.Row(j), vectors.Row(len(values)))
		values = append(values, ascending[j])
	}
	return values, vectors
}

// orthonormalize is Gram and Schmidt's process on the rows. One that depends on those before becomes 0.
func orthonormalize(a linalg.Matrix) {
	for i := range a.Rows {
		row := a.Row(i)
		before := kernel.Dot(row, row)
		for j := range i {
			kernel.Axpy(-kernel.Dot(row, a.Row(j)), a.Row(j), row)
		}
		after := kernel.Dot(row, row)
		if after > 1e-12*before {
			kernel.Scale(1/math.Sqrt(after), row)
		} else {
			clear(row)
		}
	}
}

func points(set dataset.Set, mean []float32, axes kernel.Matrix[float32]) Points {
	const block = 500
	x := kernel.New[float32](set.Len(), axes.Rows)
	for from := 0; from < set.Len(); from += block {
		to := min(from+block, set.Len())
		kernel.GemmUnfused(centred(set.Slice(from, to), mean), axes.T(), 0, x.Slice(from, to, 0, axes.Rows))
	}
	return Points{X: x, Y: kernel.New[float32](0, len(set.Classes))}.Labelled(set.Labels)
}
