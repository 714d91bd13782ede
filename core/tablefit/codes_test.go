package tablefit

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestCodesForNoValue(t *testing.T) {
	for column, want := range map[string]reading{
		"300.5 301 -99.99 302.5 303":                  missing,
		"12000 54000 -999 31000 90000 47000":          missing,
		"-12 30 4 -999 17 -3":                         missing,
		"-12 30 -99 4 -99 17 -3":                      missing,
		"18 44 999 90 31":                             missing,
		"1 2 5 99 3 4 99":                             missing,
		"1994 2011 9999 2003 2020":                    missing,
		"0 1 1 0 9999 0 1 1 0":                        missing,
		"3.1 -999.0 4.7 -888 2.2 5.9 3.3":             missing,
		"3.1 4.7 9.96921e36 2.2":                      missing,
		"110 290 999 180 240 130":                     doubtful,
		"-12 30 4 -99 17 -3":                          doubtful,
		"18 44 -1 65 31 -1 52":                        doubtful,
		"110 290 999e0 180 240 130":                   measured,
		"1012 1013 999 1014 1013.5":                   measured,
		"71 74 99 78 70":                              measured,
		"450 999 1200 720":                            measured,
		"-1200 -999 300 2500":                         measured,
		"19.99 24.99 99.99 14.99 21.99":               measured,
		"1 10 100 999":                                measured,
		"-99 1 101 201 301 401":                       measured,
		"-71 -74 -99 -78 -70":                         measured,
		"-1 0 1 2 3 4 -1":                             measured,
		"999 999 999":                                 measured,
		"9 99 999 9999":                               measured,
		"12 7 31 2 140 18 460 999 55 3":               measured,
		"5400 -99 310 7700 1250 2900 880 4100 60 975": measured,
	} {
		cells := strings.Fields(column)
		p, err := choose("x,y\n"+rowsOf(len(cells), func(i int) string { return fmt.Sprint(i, ",", cells[i]) }), "y")
		switch {
		case (err != nil) != (want == doubtful), err != nil && !strings.Contains(err.Error(), "may be a code"):
			t.Errorf("%s: %v", column, err)
		case err == nil && ((p.LeftOut > 0) != (want == missing) || (p.Codes != nil) != (want == missing)):
			t.Errorf("%s: left out %d rows for %v", column, p.LeftOut, p.Codes)
		}
	}
}

func TestAFarValueThatItsRowExplainsIsNoCode(t *testing.T) {
	if p, h := fit(t, "x,y\n1,1\n2,3\n3,5\n5,9\n6,11\n500,999\n", "y", 1); p.Rows() != 6 || !slices.Equal(h.Coefficients, []float64{-1, 2}) {
		t.Errorf("fitted %d rows as %v", p.Rows(), h.Coefficients)
	}
}
