package ortho

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"example.com/polylab/internal/fault"
)

// discrete takes each of its points with a positive probability.
type discrete struct{ points, probabilities []float64 }

// Limits of a discrete law. Nearer or rarer points would leave the last
// polynomials to rounding error.
const (
	maxPoints      = 256
	minGap         = 1e-6
	minProbability = 1e-12
)

func parseDiscrete(text string) (Law, error) {
	atoms := strings.FieldsFunc(text, func(r rune) bool { return r == ',' })
	if len(atoms) > maxPoints {
		return nil, fault.Errorf("a discrete law can have %d values, and this one has %d", maxPoints, len(atoms))
	}
	var law discrete
	for _, atom := range atoms {
		value, chance, _ := strings.Cut(atom, ":")
		x, p := number(value), number(chance)
		switch {
		case !within(x, -1, 1) || !within(p, 0, 1):
			return nil, fault.Errorf("%.40q should be a value from -1 to 1, a colon and its probability, as in discrete:-1:0.1,1:0.9", atom)
		case p == 0:
			continue
		case p < minProbability:
			return nil, fault.Errorf("the probability %g is too small to compute with: the least is %g", p, minProbability)
		case slices.ContainsFunc(law.points, func(y float64) bool { return math.Abs(x-y) < minGap }):
			return nil, fault.Errorf("the law lists the value %g twice, or another within %g of it", x, minGap)
		}
		i, _ := slices.BinarySearch(law.points, x)
		law.points = slices.Insert(law.points, i, x)
		law.probabilities = slices.Insert(law.probabilities, i, p)
	}
	if len(law.points) < 2 {
		return nil, fault.Errorf("a discrete law needs at least two possible values, as in discrete:-1:0.1,1:0.9")
	}
	total := floats.Sum(law.probabilities)
	if math.Abs(total-1) > 1e-5 {
		return nil, fault.Errorf("the probabilities add up to %.6g, not 1 (fractions such as 1/3 are allowed)", total)
	}
	floats.Scale(1/total, law.probabilities)
	return law, nil
}

func (l discrete) Support() int { return len(l.points) }

func (l discrete) Draw(rng *rand.Rand) float64 {
	u := rng.Float64()
	for i, p := range l.probabilities {
		if u -= p; u < 0 {
			return l.points[i]
		}
	}
	return l.points[len(l.points)-1]
}

func (l discrete) Shape() (x, height []float64) {
	return slices.Clone(l.points), slices.Clone(l.probabilities)
}

func (l discrete) family(omega int) Family {
	root := make([]float64, len(l.points))
	for i, p := range l.probabilities {
		root[i] = math.Sqrt(p)
	}
	f, vectors := stieltjes(l.points, root, omega)
	f.atoms = map[float64][]float64{}
	for i, x := range l.points {
		for _, q := range vectors {
			f.atoms[x] = append(f.atoms[x], q[i]/vectors[0][i])
		}
	}
	return f
}
