package lab_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/polylab/core/lab/labtest"
	"example.com/polylab/core/table"
	"example.com/polylab/internal/oracle"
)

func lastOf(t *table.Table, column string) float64 { return t.Numbers(column)[t.Len()-1] }

func TestPolynomialChaptersHaveARowForEachDegree(t *testing.T) {
	for link, want := range map[string]string{
		"approx?activation=sigmoid&degree=30 minimax":      "degree,error",
		"tols?dim=1&samples=100&degree=30 degrees":         "degree,monomials,rank,train_error,test_error",
		"tols?law=rademacher&samples=1&degree=30 degrees":  "degree,monomials,rank,train_error,test_error",
		"spectrum?law=beta:0.5,9&dim=2&degree=30 spectrum": "degree,monomials,lambda_min,lambda_max,condition",
	} {
		link, name, _ := strings.Cut(link, " ")
		got := labtest.Run(t, link, name)
		var csv strings.Builder
		if err := got.WriteCSV(&csv); err != nil {
			t.Fatal(err)
		}
		text := csv.String()
		if !strings.HasPrefix(text, want+"\n1,") || got.Len() != 30 || strings.Contains(text, ",,") || strings.Contains(text, ",\n") {
			t.Errorf("%s gave\n%s", link, text)
		}
	}
}

func TestPolynomialChaptersRefuseWithASentence(t *testing.T) {
	for link, want := range map[string]string{
		"tols?dim=50&degree=10 degrees":                           "75,394,027,566 monomials",
		"spectrum?dim=50&degree=10 spectrum":                      "the limit is 50000",
		"spectrum?law=beta:0,1 law":                               "a beta law needs",
		"spectrum?law=gaussian:1e-6&dim=1&degree=30 spectrum":     "too small to compute",
		"tols?activation=poly:0,0,1&law=rademacher&dim=1 degrees": "same answer on every input",
		"tols?activation=poly:1e6,0,0,0,0,1e6&depth=4 degrees":    "overflow",
		"tols?layers=relu teachers":                               "layers cannot be",
		"approx?activation=tanh minimax":                          "not an activation",
	} {
		link, name, _ := strings.Cut(link, " ")
		if _, err := labtest.Try(t, link, name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", link, err, want)
		}
	}
}

func TestMinimaxTwinBreaksTheBoundAndBoundedTwinKeepsIt(t *testing.T) {
	plain := labtest.Run(t, "approx?degree=2&depth=2&twin=minimax", "twin")
	oracle.Absolute(t, "P(P(1)) − 1", lastOf(plain, "positive_gap"), 0.158203125, 1e-12)
	oracle.Absolute(t, "ε", lastOf(plain, "bound"), 0.125, 1e-12)
	for _, link := range []string{"approx?degree=30", "approx?vary=width", "approx?vary=depth&degree=30", "approx?activation=sigmoid&degree=30&depth=1"} {
		if twin := labtest.Run(t, link, "twin"); slices.Contains(twin.Numbers("within_bound"), 0) {
			t.Errorf("%s leaves the bound: %v", link, twin)
		}
	}
	if wild := labtest.Run(t, "approx?activation=poly:1e6,0,0,0,0,1e6&vary=depth", "twin"); !math.IsInf(lastOf(wild, "random_gap"), 1) {
		t.Errorf("an overflow gave %v", wild)
	}
}

func TestAPolynomialActivationIsItsOwnTwin(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	for activation, own := range map[string]int{"1,0,3": 2, "0,0,0,0,0.25": 4, "0.5,0.5": 1, "-7,1e-6,0,2": 3} {
		for _, more := range []string{"depth=1", "depth=4", "depth=3&twin=minimax&dim=9"} {
			twin := labtest.Run(t, "approx?degree=30&width=3&activation=poly:"+activation+"&"+more, "twin")
			for i, gap := range twin.Numbers("positive_gap") {
				if largest := max(gap, twin.Numbers("random_gap")[i]); (largest == 0) != (i+1 >= own) {
					t.Errorf("poly:%s with %s has a gap of %g at degree %d", activation, more, largest, i+1)
				}
			}
		}
	}
}

// By Chebyshev, one degree too few misses by the leading coefficient over 2ⁿ⁻¹, whatever the other terms are.
func TestAPolynomialActivationIsMissedByItsLeadingTerm(t *testing.T) {
	for _, n := range []int{2, 3, 8, 20, 30} {
		for _, leading := range []float64{3, 1e-20} {
			link := fmt.Sprintf("approx?degree=%d&activation=poly:%s%g", n-1, strings.Repeat("1000,", n), leading)
			oracle.Relative(t, link, lastOf(labtest.Run(t, link, "minimax"), "error"), math.Ldexp(leading, 1-n), 1e-5)
		}
	}
}

func TestPrintedBoundsFailForABiasedSign(t *testing.T) {
	bounds := labtest.Run(t, "spectrum?law=discrete:1:0.9,-1:0.1&dim=1&degree=1", "bounds")
	for quantity, want := range map[string][2]float64{"lambda_min": {0.2, 0.3}, "singular_v": {0.458, 0.5}, "condition": {9, 4.63}} {
		row := bounds.Where("quantity", quantity)
		oracle.Relative(t, quantity, math.Pow(10, lastOf(row, "log10_true")), want[0], 1e-3)
		oracle.Relative(t, quantity+" bound", math.Pow(10, lastOf(row, "log10_printed")), want[1], 1e-3)
		if lastOf(row, "printed_holds") != 0 || lastOf(row, "corrected_holds") != 1 {
			t.Errorf("%s: %v", quantity, row)
		}
	}
}

func TestConditionNumberAndItsBounds(t *testing.T) {
	row := labtest.Run(t, "spectrum?law=uniform&dim=4&degree=2", "bounds").Where("quantity", "condition")
	for column, want := range map[string]float64{"log10_true": 24.4, "log10_printed": 5.8e6, "log10_corrected": 2.8e3} {
		oracle.Relative(t, column, math.Pow(10, lastOf(row, column)), want, 0.02)
	}
	oracle.Relative(t, "κ at degree 30", lastOf(labtest.Run(t, "spectrum?dim=1&degree=30", "spectrum"), "condition"), 1.179e22, 1e-3)
}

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
	if lastOf(plain, "rank") >= 31 || lastOf(better, "rank") != 31 {
		t.Errorf("ranks %v and %v", lastOf(plain, "rank"), lastOf(better, "rank"))
	}
}

func TestBooleanCubeNeedsMoreSamplesThanMonomials(t *testing.T) {
	result, err := labtest.Try(t, "tols?cube=6&draws=1000", "cube")
	if err != nil {
		t.Fatal(err)
	}
	for samples, want := range map[int]float64{21: 0, 22: 0.01, 27: 0.47, 28: 0.59, 35: 0.96} {
		got := lastOf(result.Table("cube").Where("samples", samples), "full_rank")
		oracle.Absolute(t, fmt.Sprint("full rank at ", samples), got, want, 4*math.Sqrt(want*(1-want)/1000))
	}
	if off := result.Table("off_cube"); lastOf(off, "rank") != 22 || lastOf(off, "corner_error") > 1e-20 || lastOf(off, "inside_error") < 1e-4 {
		t.Errorf("the fit should be exact on the corners alone: %v", off)
	}
}

func TestSampleSizesDwarfTheCount(t *testing.T) {
	for dim, want := range map[int][2]float64{2: {1.2e27, 6}, 4: {3.3e41, 15}} {
		sizes := labtest.Run(t, fmt.Sprint("tols?activation=poly:1,1,1&dim=", dim), "sizes")
		oracle.Relative(t, "N1*", math.Pow(10, lastOf(sizes, "log10_printed")), want[0], 0.05)
		oracle.Relative(t, "count", math.Pow(10, lastOf(sizes, "log10_count")), want[1], 1e-12)
	}
}

func TestLedgerVerdictsOnPolynomials(t *testing.T) {
	for want, rows := range map[string]string{
		"holds":                "theorem-3.1b,equation-11,theorem-3.2,theorem-5.1-max,corollary-5.2,lemma-5.9,lemma-5.10",
		"holds once corrected": "proposition-2.3,theorem-3.1a,theorem-5.1-min,remark-5.3,lemma-5.7,lemma-5.11,theorem-6.6",
	} {
		ledger := labtest.Run(t, "ledger?rows="+rows, "ledger")
		if ledger.Where("verdict", want).Len() != 7 {
			t.Errorf("%v have the verdicts %q, want %q", ledger.Texts("id"), ledger.Texts("verdict"), want)
		}
	}
}
