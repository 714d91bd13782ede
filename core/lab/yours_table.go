package lab

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/polylab/core/fault"
	"example.com/polylab/core/imageset"
	"example.com/polylab/core/link"
	"example.com/polylab/core/seeded"
	"example.com/polylab/core/sheet"
	"example.com/polylab/core/table"
	"example.com/polylab/core/tablefit"
	"example.com/polylab/core/userfile"
)

// yoursSheet is the table that a link chooses among the visitor's files.
type yoursSheet struct {
	names   []string // of all the files that are tables
	file    userfile.File
	example bool
	table   *tablefit.Table
	fault   error
}

// yoursExampleTable stands for the visitor's table until there is one. A car
// covers 0.3 m for each km/h before it brakes, and then a distance that grows
// with the square of its speed and, on a wet road, by half as much again.
func yoursExampleTable() userfile.File {
	text, random := "Speed,Wetness,Distance\n", seeded.New(1)
	for range 80 {
		speed, wet := float64(20+random.IntN(111)), float64(random.IntN(11))/10
		text += fmt.Sprintf("%g,%g,%.1f\n", speed, wet, 0.3*speed+0.006*speed*speed*(1+wet/2)+2*random.NormFloat64())
	}
	return userfile.InMemory("stopping-distances.csv", []byte(text))
}

func yoursOpenSheet(t *Task, v link.Values) (yoursSheet, error) {
	progress := yoursStage(t, 0, 0.3)
	return Remember(t.Library, "yours/sheet", v.Text("sheet")+"/"+v.Text("decimal"), []string{link.LocalFiles}, func() (s yoursSheet, err error) {
		files, err := yoursFiles(t.Library, progress)
		if err != nil {
			return s, err
		}
		if s.example = len(files) == 0; s.example {
			files = append(files, yoursExampleTable())
		}
		for _, f := range files {
			if kind, _ := imageset.Recognize(f); kind == imageset.Table {
				if s.names = append(s.names, f.Name); len(s.names) == 1 || f.Name == v.Text("sheet") {
					s.file = f
				}
			}
		}
		if len(s.names) > 1 && v.Text("sheet") != "" && !slices.Contains(s.names, v.Text("sheet")) {
			s.fault = fault.Errorf("there is no table %q among the files", v.Text("sheet"))
		} else if s.names != nil {
			s.table, err = tablefit.Read(s.file, sheet.MarkNamed(v.Text("decimal")))
			s.fault = s.file.Blame(err)
		}
		return s, progress(1) // a stop must not be remembered as a fault
	})
}

func (s yoursSheet) choose(v link.Values) (*tablefit.Problem, error) {
	if s.fault != nil {
		return nil, s.fault
	}
	p, err := s.table.Choose(v.Text("target"), v.Texts("inputs"))
	return p, s.file.Blame(err)
}

// yoursPlanFit gives what is wrong with a choice as a problem, not an error,
// so that the page still has the columns to choose from.
func yoursPlanFit(v link.Values) (Plan, error) {
	return Plan{Needs: []string{link.LocalFiles}, Tasks: 1, Run: func(t *Task) (table.Result, error) {
		s, err := yoursOpenSheet(t, v)
		if err != nil || s.names == nil {
			return table.Result{}, err
		}
		sheets, columns := table.New("sheets", "file", "chosen", "example"), table.New("columns", "column", "role")
		for _, name := range s.names {
			sheets.Add(name, name == s.file.Name && s.fault == nil, s.example)
		}
		var result table.Result
		p, err := s.choose(v)
		if err == nil {
			result, err = yoursFit(p, v.Int("degree"), v.Int("seed"), t)
			err = s.file.Blame(err)
		}
		for _, column := range s.columns(p) {
			columns.Add(column.Name, string(column.Role))
		}
		result.Tables = append(result.Tables, columns, sheets)
		return result.WithProblems("fit", err), t.Progress(1)
	}}, nil
}

// yoursFit fits one degree. It validates those up to it, and on to 8 while that
// is cheap, so that the curve shows where more stops helping.
func yoursFit(p *tablefit.Problem, degree, seed int, t *Task) (table.Result, error) {
	h, err := p.Fit(degree, yoursStage(t, 0.3, 0.6))
	if err != nil {
		return table.Result{}, err
	}
	cheap := func(terms float64) bool { return terms <= 300 && terms*terms*float64(p.Rows()) < 2e9 }
	for degree < 8 && cheap(p.Monomials(degree+1)) {
		degree++
	}
	scores, err := p.CrossValidate(degree, seed, yoursStage(t, 0.6, 1))
	summary := table.New("fit", "target", "rows", "left_out", "totals", "monomials", "rank", "settled", "train_error").
		Add(p.Target, p.Rows(), p.LeftOut, len(p.Totals), len(h.Monomials), h.Rank, h.Settled, h.Error)
	return table.Of(h.Terms(p.Inputs), tablefit.Validation(scores), h.Predictions(), yoursFormula(h, p.Inputs), summary), err
}

func (s yoursSheet) columns(p *tablefit.Problem) []tablefit.Column {
	switch {
	case p != nil:
		return p.Columns
	case s.table != nil:
		return s.table.Columns()
	}
	return nil
}

// yoursFormula lists the terms that are not 0, as they are printed: a·b².
func yoursFormula(h tablefit.Fit, inputs []string) *table.Table {
	raised := strings.NewReplacer("0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")
	t := table.New("formula", "term", "coefficient")
	for k, alpha := range h.Monomials {
		var factors []string
		for i, power := range alpha {
			name := sheet.Brief(inputs[i])
			if strings.ContainsAny(name, " +-*/^") {
				name = "[" + name + "]"
			}
			if power == 1 {
				factors = append(factors, name)
			} else if power > 1 {
				factors = append(factors, name+raised.Replace(fmt.Sprint(power)))
			}
		}
		if h.Coefficients[k] != 0 {
			t.Add(cmp.Or(strings.Join(factors, "·"), "1"), h.Coefficients[k])
		}
	}
	return t
}
