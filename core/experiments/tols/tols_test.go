package tols_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"example.com/polylab/core/lab/table"
	"example.com/polylab/internal/labtest"
	"example.com/polylab/internal/oracle"
)

// nearEach checks errors against typical ones, to within a factor.
func nearEach(t *testing.T, results *table.Table, by string, want map[int]float64, factor float64) {
	t.Helper()
	for at, typical := range want {
		errors := slices.Sorted(slices.Values(results.Where(by, at).Numbers("test_error")))
		if median := errors[len(errors)/2]; !(median > typical/factor && median < typical*factor) {
			t.Errorf("%s %d: median test error %.3g, want about %g", by, at, median, typical)
		}
	}
}

func TestTOLSErrorFallsWithDegree(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	for link, want := range map[string]map[int]float64{
		"tols?activation=relu&degree=8":    {1: 0.2, 2: 0.016, 4: 0.0046, 6: 0.0019, 8: 0.0011},
		"tols?activation=sigmoid&degree=7": {1: 2e-4, 3: 1e-7, 5: 4e-11, 7: 3e-14},
	} {
		teachers := labtest.Run(t, link+"&samples=2000", "teachers")
		nearEach(t, teachers.Where("teacher", "10"), "degree", want, 3)
		nearEach(t, teachers.Where("teacher", "1000"), "degree", want, 4)
		nearEach(t, labtest.Run(t, link, "degrees"), "degree", want, 20)
	}
}

func TestTOLSErrorSpikesAtTheMonomialCount(t *testing.T) {
	var all table.Result
	for seed := range 21 {
		all.Append(table.Of(labtest.Run(t, fmt.Sprint("tols?degree=4&trials=1&seed=", seed), "samples")))
	}
	nearEach(t, all.Table("samples").Where("degree", 4), "samples", map[int]float64{20: 0.11, 30: 0.48, 35: 4.4, 40: 0.24, 70: 0.019}, 3)
}

func TestTOLSRecoversPolynomialTeachers(t *testing.T) {
	for _, link := range []string{"tols", "tols?activation=poly:0,1,1&depth=2&dim=2&teacher=100"} {
		misses := labtest.Run(t, link, "recovery").Numbers("largest_miss")
		if misses[0] > 1e-10 || misses[1] < 1e-6 {
			t.Errorf("%s: coefficients are off by %v at the count and one short", link, misses)
		}
	}
	mixed := labtest.Run(t, "tols?layers=40:poly:0,1,1/6:poly:1,0,1&degree=4&samples=100", "teachers").Where("teacher", "mixed").Numbers("test_error")
	if mixed[2] < 1e-8 || mixed[3] > 1e-20 {
		t.Errorf("two quadratic layers should be learnt at degree 4 and not before: %v", mixed)
	}
}

func TestOrthonormalBasisKeepsTheRank(t *testing.T) {
	const link = "tols?law=beta:2,5&dim=1&degree=30&samples=5000&basis="
	plain, better := labtest.Run(t, link+"monomial", "degrees"), labtest.Run(t, link+"orthonormal", "degrees")
	oracle.Relative(t, "error at degree 6", better.Numbers("test_error")[5], plain.Numbers("test_error")[5], 1e-8)
	if labtest.Last(plain, "rank") >= 31 || labtest.Last(better, "rank") != 31 {
		t.Errorf("ranks %v and %v", labtest.Last(plain, "rank"), labtest.Last(better, "rank"))
	}
}

func TestBooleanCubeNeedsMoreSamplesThanMonomials(t *testing.T) {
	result, err := labtest.Try(t, "tols?cube=6&draws=1000", "cube")
	if err != nil {
		t.Fatal(err)
	}
	for samples, want := range map[int]float64{21: 0, 22: 0.01, 27: 0.47, 28: 0.59, 35: 0.96} {
		got := labtest.Last(result.Table("cube").Where("samples", samples), "full_rank")
		oracle.Absolute(t, fmt.Sprint("full rank at ", samples), got, want, 4*math.Sqrt(want*(1-want)/1000))
	}
	if off := result.Table("off_cube"); labtest.Last(off, "rank") != 22 || labtest.Last(off, "corner_error") > 1e-20 || labtest.Last(off, "inside_error") < 1e-4 {
		t.Errorf("the fit should be exact on the corners alone: %v", off)
	}
}

func TestSampleSizesDwarfTheCount(t *testing.T) {
	for dim, want := range map[int][2]float64{2: {1.2e27, 6}, 4: {3.3e41, 15}} {
		sizes := labtest.Run(t, fmt.Sprint("tols?activation=poly:1,1,1&dim=", dim), "sizes")
		oracle.Relative(t, "N1*", math.Pow(10, labtest.Last(sizes, "log10_printed")), want[0], 0.05)
		oracle.Relative(t, "count", math.Pow(10, labtest.Last(sizes, "log10_count")), want[1], 1e-12)
	}
}

// On N samples, least squares with p coefficients has a risk of σ²p/(N − p − 1) for a Gaussian design,
// and close to that for others once N is well above p.
func TestNoisyRiskFollowsItsClosedForm(t *testing.T) {
	const seeds, variance, n = 200, 0.25, 300.0
	for query, p := range map[string]float64{
		"activation=poly:0,1&degree=1&dim=9&law=gaussian:0.2": 10,
		"activation=poly:1,1,1&degree=2&dim=3":                10,
		"activation=poly:1,1,1&degree=2&dim=4&law=rademacher": 11,
	} {
		var train, test float64
		for seed := range seeds {
			fits := labtest.Run(t, fmt.Sprint("tols?noise=0.5&samples=300&teacher=2&", query, "&seed=", seed), "degrees")
			train, test = train+labtest.Last(fits, "train_error")/seeds, test+labtest.Last(fits, "test_error")/seeds
		}
		t.Logf("%s: risk %.4g, formula %.4g", query, test, variance*p/(n-p-1))
		oracle.Relative(t, query+": test error", test, variance*p/(n-p-1), 0.1)
		oracle.Relative(t, query+": training error", train, variance*(n-p)/n, 0.02)
	}
}

func TestNoiseReachesEveryFitAndWithholdsTheSizes(t *testing.T) {
	const link = "tols?activation=poly:1,1,1&degree=2&samples=100&trials=3&noise=0.1"
	for _, name := range []string{"samples", "teachers", "recovery"} {
		if least := slices.Min(labtest.Run(t, link, name).Numbers("test_error")); least < 1e-4 {
			t.Errorf("%s has an error of %g", name, least)
		}
	}
	if result, err := labtest.Try(t, link, "sizes"); err != nil || result.Table("sizes").Len() > 0 {
		t.Errorf("got %v and %v", result, err)
	}
}
