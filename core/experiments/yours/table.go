package yours

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/polylab/core/input/imageset"
	"example.com/polylab/core/input/sheet"
	"example.com/polylab/core/input/userfile"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/seeded"
	"example.com/polylab/core/tablefit"
	"example.com/polylab/internal/fault"
)

// chosenSheet is the table that a link chooses among the visitor's files.
type chosenSheet struct {
	names   []string // of all the files that are tables
	file    userfile.File
	example bool
	table   *tablefit.Table
	fault   error
}

// exampleTable stands for the visitor's table until there is one. A car
// covers 0.3 m for each km/h before it brakes, and then a distance that grows
// with the square of its speed and, on a wet road, by half as much again.
func exampleTable() userfile.File {
	text, random := "Speed,Wetness,Distance\n", seeded.New(1)
	for range 80 {
		speed, wet := float64(20+random.IntN(111)), float64(random.IntN(11))/10
		text += fmt.Sprintf("%g,%g,%.1f\n", speed, wet, 0.3*speed+0.006*speed*speed*(1+wet/2)+2*random.NormFloat64())
	}
	return userfile.InMemory("stopping-distances.csv", []byte(text))
}

func openSheet(t *lab.Task, v link.Values) (chosenSheet, error) {
	report := stage(t, 0, 0.3)
	return lab.Remember(t.Library, "yours/sheet", fmt.Sprintf("%q", v.Only([]string{"sheet", "decimal", "header", "types"})), []string{link.LocalFiles}, func() (s chosenSheet, err error) {
		files, err := files(t.Library, report)
		if err != nil {
			return s, err
		}
		if s.example = len(files) == 0; s.example {
			files = append(files, exampleTable())
		}
		for _, f := range files {
			if kind, _ := imageset.Recognize(f); kind == imageset.Table {
				if s.names = append(s.names, f.Name); len(s.names) == 1 || f.Name == v.Text("sheet") {
					s.file = f
				}
			}
		}
		if len(s.names) > 1 && v.Text("sheet") != "" && !slices.Contains(s.names, v.Text("sheet")) {
			s.file, s.fault = userfile.File{}, fault.Errorf("there is no table %q among the files", v.Text("sheet"))
		} else if s.names != nil {
			s.table, err = s.read(v)
			s.fault = s.file.Blame(err)
		}
		return s, report.Tell(1) // a stop must not be remembered as a fault
	})
}

// choice returns the link's target and inputs, as far as they are about this table.
func (s chosenSheet) choice(v link.Values) (target string, inputs []string) {
	target, inputs = v.Text("target"), v.Texts("inputs")
	unknown := func(name string) bool {
		_, err := s.table.Find(name)
		return err != nil
	}
	// A link outlasts the files that it was made for.
	if s.example && unknown(target) {
		target = ""
	}
	if s.example && slices.ContainsFunc(inputs, unknown) {
		inputs = nil
	}
	// The only input, made the target, leaves all the others.
	columns, err := s.table.Columns(target, inputs)
	if err == nil && !slices.ContainsFunc(columns, func(c tablefit.Column) bool { return c.Role == tablefit.Input }) {
		inputs = nil
	}
	return target, inputs
}

// choose returns the problem, and the columns with their roles even if there is none.
func (s chosenSheet) choose(v link.Values) (*tablefit.Problem, []tablefit.Column, error) {
	if s.fault != nil {
		return nil, nil, s.fault
	}
	p, err := s.table.Choose(s.choice(v))
	if err != nil {
		columns, _ := s.table.Columns(s.choice(v))
		return nil, columns, s.file.Blame(err)
	}
	return p, p.Columns, nil
}

// keys returns what stands for each column in a link: its name, unless that
// means another column or a list could not hold it, and then its place.
func (s chosenSheet) keys(columns []tablefit.Column) (keys []string) {
	const listBytes = 1900
	for i, column := range columns {
		key := column.Name
		found, err := s.table.Find(key)
		if err != nil || found != i || strings.Contains(key, ",") || len(key) >= listBytes/len(columns) {
			key = s.table.Place(i)
		}
		keys = append(keys, key)
	}
	return keys
}

// planFit gives what is wrong with a choice as a problem, not an error,
// so that the page still has the columns to choose from.
func planFit(v link.Values) (lab.Plan, error) {
	return lab.Plan{Needs: []string{link.LocalFiles}, Tasks: 1, Run: func(t *lab.Task) (table.Result, error) {
		s, err := openSheet(t, v)
		if err != nil || s.names == nil {
			return table.Result{}, err
		}
		sheets, columns := sheetsTable.New(), columnsTable.New()
		for _, name := range s.names {
			sheets.Add(name, name == s.file.Name, s.example)
		}
		var result table.Result
		p, roles, err := s.choose(v)
		var m tablefit.Model
		if err == nil {
			m, err = solve(t, v, s, p)
		}
		if err == nil {
			result, err = judge(m, v.Int("degree"), v.Int("seed"), t)
			err = s.file.Blame(err)
		}
		for i, key := range s.keys(roles) {
			columns.Add(roles[i].Name, string(roles[i].Role), key, string(s.table.Kind(i)), s.table.Place(i))
		}
		result.Tables = append(append(result.Tables, columns, sheets), s.reading(roles)...)
		return result.WithProblems("fit", err), t.Progress(1)
	}}, nil
}

// judge validates the degrees up to the model's, and on to 8 while that is
// cheap, so that the curve shows where more stops helping.
func judge(m tablefit.Model, degree, seed int, t *lab.Task) (table.Result, error) {
	p, h, highest := m.Problem, m.Fits[0], degree
	cheap := func(terms float64) bool {
		return terms <= 300 && terms*terms*float64(max(p.Rows(), 5*int(terms))*len(m.Fits)) < 2e9
	}
	for highest < 8 && cheap(p.Monomials(highest+1)) {
		highest++
	}
	scores, err := p.CrossValidate(highest, seed, stage(t, 0.55, 0.85))
	if err != nil {
		return table.Result{}, err
	}
	var codes []string
	for _, code := range p.Codes {
		codes = append(codes, fmt.Sprintf("%s (%s, ×%d)", link.Number(code.Value), sheet.Brief(code.Column), code.Cells))
	}
	summary := fitTable.New().
		Add(p.Target, p.Rows(), p.LeftOut, len(p.Totals), len(h.Monomials), h.Rank, h.Settled, h.Error, p.ListTotals(), strings.Join(codes, ", "))
	predictions := m.Predictions()
	code := codeTable.New().Add("python", m.Python()).Add("spreadsheet", m.Spreadsheet())
	tables := append([]*table.Table{m.Terms(), tablefit.Validation(scores), predictions, summary, code}, shape(m)...)
	if m.Classes == nil {
		tables = append(tables, formula(h, p.Inputs))
	} else {
		tables = append(tables, classified(m.Classes, predictions)...)
	}
	if p.Rows() < tablefit.FewestToCompare {
		return table.Of(tables...), nil
	}
	comparison, err := p.Compare(scores[degree-1], seed, stage(t, 0.85, 1))
	if err != nil {
		return table.Result{}, err
	}
	return table.Of(append(tables, comparison)...), nil
}

// classified counts the fitted rows by their class and their prediction.
func classified(names []string, predictions *table.Table) []*table.Table {
	counts := map[[2]string]int{}
	for i, actual := range predictions.Texts("actual") {
		counts[[2]string{actual, predictions.Texts("predicted")[i]}]++
	}
	classes, confusion := fitClassesTable.New(), fitConfusionTable.New()
	for _, actual := range names {
		classes.Add(actual)
		for _, predicted := range names {
			if n := counts[[2]string{actual, predicted}]; n > 0 {
				confusion.Add(actual, predicted, n)
			}
		}
	}
	return []*table.Table{classes, confusion}
}

// formula lists the terms that are not 0, as they are printed: a·b².
func formula(h tablefit.Fit, inputs []string) *table.Table {
	raised := strings.NewReplacer("0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")
	t := formulaTable.New()
	for k, alpha := range h.Monomials {
		var factors []string
		for i, power := range alpha {
			name := sheet.Brief(inputs[i])
			if strings.ContainsAny(name, " +-*/^·=") || strings.ContainsAny(name[:1], "0123456789.") {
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
