package experiments_test

import (
	"strings"
	"testing"

	"example.com/polylab/internal/labtest"
)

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
		"approx?activation=wiggle minimax":                        "not an activation",
	} {
		link, name, _ := strings.Cut(link, " ")
		if _, err := labtest.Try(t, link, name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", link, err, want)
		}
	}
}
