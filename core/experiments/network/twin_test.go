package network

import (
	"math"
	"testing"

	"example.com/polylab/core/experiments/network/sandbox"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/network"
	"example.com/polylab/core/ortho"
	"example.com/polylab/core/poly"
	"example.com/polylab/core/seeded"
)

func trained(t *testing.T, query string) (*studio, *run) {
	l, err := Experiment().Spec().Defaults().Apply(query)
	if err != nil {
		t.Fatal(err)
	}
	var s session
	if _, err := s.found(l.Values, lab.NewLibrary(nil)); err != nil {
		t.Fatal(err)
	}
	r, err := s.resume(0)
	if err != nil {
		t.Fatal(err)
	}
	s.train(r, l.Values.Int("steps"), sandbox.Request{})
	return s.studio, r
}

// The twin on Gauss's grid is what the paper's algorithm tends to on uniform samples.
func TestTheTwinIsTOLS(t *testing.T) {
	s, r := trained(t, "data=moons&steps=100&degree=4")
	x := ortho.Sample(ortho.Uniform(), seeded.New(1), 40000, 2)
	want := poly.TOLS(x, r.net.Predict(x).RawMatrix().Data, 4, poly.Infinite, poly.Options{})
	got := s.frame(r, true).Table("formula")
	for k, alpha := range want.Monomials {
		if miss := got.Numbers("coefficient")[k] - want.Coefficients[k]; got.Texts("term")[k] != alpha.Name() || math.Abs(miss) > 0.06 {
			t.Errorf("%s is %g, and T-OLS gives %s %g", got.Texts("term")[k], got.Numbers("coefficient")[k], alpha.Name(), want.Coefficients[k])
		}
	}
}

// expand multiplies a network of polynomials out, term by term.
func expand(n *network.Dense[float64], inputs []poly.Polynomial) poly.Polynomial {
	for _, layer := range n.Layers {
		var outputs []poly.Polynomial
		for j := range layer.Out {
			z := poly.Constant(2, layer.B[j])
			for i, input := range inputs {
				z = z.Plus(layer.W[j*layer.In+i], input)
			}
			outputs = append(outputs, z.Into(layer.Sigma.(network.Polynomial)))
		}
		inputs = outputs
	}
	return inputs[0]
}

func TestAPolynomialNetworksTwinIsItsExpansion(t *testing.T) {
	s, r := trained(t, "data=circle&steps=50&layers=5,3&activation=poly:0,1,0.5&features=x1,x2,x1x2")
	x1, x2 := poly.Linear([]float64{1, 0}), poly.Linear([]float64{0, 1})
	want, result := expand(network.Convert[float64](r.net), []poly.Polynomial{x1, x2, x1.Times(x2)}), s.frame(r, true)
	got := result.Table("formula")
	if got.Len() != 25 || result.Table("summary").Numbers("own_degree")[0] != 8 {
		t.Fatalf("it has %d terms, want those with no power above 4", got.Len())
	}
	for k, alpha := range want.Monomials {
		coefficient := 0.0
		if row := got.Where("term", alpha.Name()); row.Len() > 0 {
			coefficient = row.Numbers("coefficient")[0]
		}
		if math.Abs(coefficient-want.Coefficients[k]) > 1e-10 {
			t.Errorf("%s is %g, want %g", alpha.Name(), coefficient, want.Coefficients[k])
		}
	}
}

func TestThePairIsItsPolynomial(t *testing.T) {
	rng := seeded.New(1)
	var p sandbox.Pair
	for range 20 {
		for i := range p {
			p[i] = rng.NormFloat64()
		}
		x1, x2 := rng.NormFloat64(), rng.NormFloat64()
		z1, z2 := p[0]*x1+p[1]*x2+p[2], p[4]*x1+p[5]*x2+p[6]
		want := p[3]*z1*z1 + p[7]*z2*z2
		if got := p.Polynomial(x1, x2); math.Abs(got-want) > 1e-12 {
			t.Errorf("%v gives %g, want %g", p, got, want)
		}
	}
}
