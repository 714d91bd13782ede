package tols

import (
	"math"
	"math/big"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"

	"example.com/polylab/core/bounds"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/model"
	"example.com/polylab/core/network"
	"example.com/polylab/core/ortho"
	"example.com/polylab/core/poly"
	"example.com/polylab/core/seeded"
)

// These studies are about Theorem 3.1: when T-OLS recovers a polynomial network exactly.

// fullQuadratic is 1 + z + z², whose networks have every monomial up to their degree.
func fullQuadratic() network.Polynomial { return network.Polynomial{1, 1, 1} }

// planCoefficients sets a teacher's coefficients beside those that T-OLS finds
// from as many uniform samples as there are monomials, and from fewer. Only a
// polynomial teacher has coefficients, so any other activation gives way to 1 + z + z².
func planCoefficients(v link.Values) (lab.Plan, error) {
	given, err := network.ParseActivation(v.Text("activation"))
	sigma, ok := given.(network.Polynomial)
	if !ok {
		sigma = fullQuadratic()
	}
	s := setting{law: ortho.Uniform(), dim: v.Int("dim"), seed: v.Int("seed"), noise: v.Float("noise")}
	s.degree = int(math.Pow(float64(len(sigma)-1), float64(v.Int("depth"))))
	count := ortho.Count(s.law, s.dim, s.degree)
	if err != nil || count > sweepMonomials {
		return emptyPlan(), err
	}
	seconds := s.expandSeconds(v.Int("teacher"), v.Int("depth"), len(sigma)-1)
	return lab.Plan{Tasks: 1, Seconds: seconds, Run: func(*lab.Task) (table.Result, error) {
		train, test := s.inputs(int(count))
		l, err := s.newLesson(network.Rectangle(s.dim, v.Int("teacher"), v.Int("depth"), sigma), seeded.New(s.seed, 0), train, test)
		if err != nil {
			return table.Result{}, err
		}
		fewer := max(1, int(count)-v.Int("short"))
		truth, enough, short := l.teacher.Expand(), s.fit(l.train, s.degree), s.fit(l.train.First(fewer), s.degree)
		terms := coefficientsTable.New()
		for i, alpha := range enough.Monomials {
			terms.Add(alpha.Name(), truth.Coefficient(alpha), enough.Coefficients[i], short.Coefficients[i])
		}
		recovery := recoveryTable.New()
		add := func(samples int, h poly.Fit) {
			recovery.Add(sigma.String(), samples, h.Rank, floats.Distance(h.Coefficients, terms.Numbers("true"), math.Inf(1)), l.relativeError(h.Predict(test), l.test))
		}
		add(int(count), enough)
		add(fewer, short)
		return table.Of(terms, recovery), nil
	}}, nil
}

// planCube draws training sets from the Boolean cube, where points repeat, and
// finds how many samples each needs before Ξ has full rank at degree 2.
func planCube(v link.Values) (lab.Plan, error) {
	const batch = 100
	s, draws := setting{law: ortho.Rademacher(), dim: v.Int("cube"), degree: 2, seed: v.Int("seed")}, v.Int("draws")
	count := int(ortho.Count(s.law, s.dim, s.degree))
	return lab.Plan{
		Tasks: (draws + batch - 1) / batch,
		Run: func(t *lab.Task) (table.Result, error) {
			needed := table.New("needed", "samples")
			for draw := t.Index * batch; draw < min(draws, (t.Index+1)*batch); draw++ {
				needed.Add(s.samplesToFullRank(count, draw))
			}
			if t.Index > 0 {
				return table.Of(needed), nil
			}
			off, err := s.offCube(count)
			return table.Of(needed, off), err
		},
		Merge: lab.Summarize(func(joined table.Result, _ bool) table.Result {
			needed := slices.Sorted(slices.Values(joined.Table("needed").Numbers("samples")))
			if len(needed) == 0 {
				return table.Result{}
			}
			cube := cubeTable.New()
			for n := count - 2; n <= int(needed[len(needed)*995/1000]); n++ {
				full := sort.SearchFloat64s(needed, float64(n+1))
				low, high := model.Wilson(full, len(needed))
				cube.Add(n, count, float64(full)/float64(len(needed)), low, high)
			}
			return table.Of(cube, joined.Table("off_cube"))
		}),
	}, nil
}

// samplesToFullRank returns the length at which one stream of inputs first pins down count monomials.
func (s setting) samplesToFullRank(count, draw int) int {
	full := func(n int) bool {
		x := ortho.Sample(s.law, seeded.New(s.seed, 4, draw), n, s.dim)
		return s.fit(network.Data{X: x, Y: make([]float64, n)}, s.degree).Rank == count
	}
	low, step := count, 8
	for ; !full(low + step - 1); step *= 2 {
		low += step
	}
	return low + sort.Search(step-1, func(i int) bool { return full(low + i) })
}

// offCube fits a quadratic teacher on plenty of corners, and tests it on
// corners and inside the cube, where x² is no longer 1.
func (s setting) offCube(count int) (*table.Table, error) {
	train, test := s.inputs(20 * count)
	l, err := s.newLesson(network.Rectangle(s.dim, 10, 1, fullQuadratic()), seeded.New(s.seed, 0), train, test)
	if err != nil {
		return nil, err
	}
	h, x := s.fit(l.train, s.degree), ortho.Sample(ortho.Uniform(), seeded.New(s.seed, 5), testPoints, s.dim)
	return offCubeTable.New().
		Add(20*count, h.Rank, l.relativeError(h.Predict(test), l.test), l.relativeError(h.Predict(x), l.teacher.Label(x))), nil
}

// planSizes evaluates the samples that Theorem 3.1 or 3.2 asks for, beside the
// count of the monomials that the law can tell apart. A bound whose degree is out
// of reach has empty cells. Noisy labels, or an activation that neither theorem covers, have no rows.
func planSizes(v link.Values) (lab.Plan, error) {
	sigma, err := network.ParseActivation(v.Text("activation"))
	if err != nil {
		return lab.Plan{}, err
	}
	law, err := ortho.ParseLaw(v.Text("law"))
	if v.Float("noise") > 0 {
		return emptyPlan(), err
	}
	d, depth, epsilons := v.Int("dim"), v.Int("depth"), []float64{0.1, 0.01, 0.001}
	size := func(reading bounds.Reading, epsilon float64) (bounds.Size, error) {
		return reading.N2(bounds.Problem{Law: law, Dim: d, Depth: depth, Activation: sigma.At, Epsilon: epsilon})
	}
	if p, ok := sigma.(network.Polynomial); ok {
		epsilons = []float64{0}
		size = func(reading bounds.Reading, _ float64) (bounds.Size, error) {
			return reading.N1(law, d, len(p)-1, depth)
		}
	} else if !poly.InUnitRange(sigma.At) {
		return emptyPlan(), err
	}
	return lab.Plan{Tasks: len(epsilons), Run: func(t *lab.Task) (table.Result, error) {
		empty := math.NaN()
		row := []any{epsilons[t.Index], empty, empty, empty, empty}
		if printed, err := size(bounds.Printed, epsilons[t.Index]); err == nil {
			row[1], row[2], row[3] = printed.Degree, log10Monomials(law, d, printed.Degree), printed.Log10
		}
		if corrected, err := size(bounds.Corrected, epsilons[t.Index]); err == nil {
			row[4] = corrected.Log10
		}
		return table.Of(sizesTable.New().Add(row...)), nil
	}}, err
}

// log10Monomials returns the logarithm of [ortho.Count], which may itself be
// beyond a float64. If no power may pass ω, inclusion and exclusion give
//
//	Σ_j (−1)^j binomial(d, j) binomial(d + M − j(ω+1), d).
func log10Monomials(law ortho.Law, d, degree int) float64 {
	omega := poly.Omega(law.Support(), degree)
	if omega >= degree {
		return bounds.Interpolation(d, degree)
	}
	binomial := func(n, k int) *big.Int { return new(big.Int).Binomial(int64(n), int64(k)) }
	count := new(big.Int)
	for j := 0; j <= d && j*(omega+1) <= degree; j++ {
		term := binomial(d, j)
		if j%2 == 1 {
			term.Neg(term)
		}
		count.Add(count, term.Mul(term, binomial(d+degree-j*(omega+1), d)))
	}
	shift := max(count.BitLen()-64, 0)
	return math.Log10(float64(count.Rsh(count, uint(shift)).Uint64())) + float64(shift)*math.Log10(2)
}
