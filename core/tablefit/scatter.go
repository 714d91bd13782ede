package tablefit

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/core/input/sheet"
	"example.com/polylab/internal/fault"
)

// Scatter is the rows of a table that have two inputs and a target.
type Scatter struct {
	X1, X2, Target []float64
	// Classes names the target's values, which then count from 0. It is nil if the target is a quantity.
	Classes []string
	// Columns lists those that could be chosen.
	Columns []Choice
}

// Choice is a column, with a name that is sure to find it.
type Choice struct {
	Name, Key string
	// Role is "x1", "x2" or "target" if it was chosen, and otherwise "numbers" or "classes".
	Role string
}

// Scatter takes two columns of numbers, by default the first two, and a target,
// by default the last other column that can be one. A target with few enough values
// is of classes, and may be text. With an error, it still lists the columns.
func (t *Table) Scatter(inputs []string, target string, mostClasses int) (Scatter, error) {
	roles := make([]string, len(t.columns))
	for i, c := range t.columns {
		if c.role == Unused {
			roles[i] = "numbers"
		} else if c.role == Text && c.levels.count() >= 2 && c.levels.count() <= mostClasses {
			roles[i] = "classes"
		}
	}
	chosen, err := t.chooseThree(roles, inputs, target)
	if err != nil && chosen[1] >= 0 {
		err = cmp.Or(t.tooManyClasses(target, chosen[2], mostClasses), err)
	}
	var s Scatter
	for i, role := range roles {
		if role != "" {
			s.Columns = append(s.Columns, Choice{t.columns[i].name, t.Place(i), role})
		}
	}
	for _, i := range chosen {
		if err == nil {
			err = t.columns[i].fault
		}
	}
	if err != nil {
		return s, err
	}
	x1, x2, y := &t.columns[chosen[0]], &t.columns[chosen[1]], &t.columns[chosen[2]]
	for row := range t.lines {
		label := y.number(row)
		if !math.IsNaN(x1.number(row) + x2.number(row) + label) {
			s.X1, s.X2, s.Target = append(s.X1, x1.number(row)), append(s.X2, x2.number(row)), append(s.Target, label)
		}
	}
	if s.Target == nil {
		return s, fault.Errorf("each of the %d rows has an empty cell; choose fewer inputs", len(t.lines))
	}
	s.classify(y, mostClasses)
	return s, nil
}

// chooseThree returns the columns of the inputs and the target, and writes their roles.
func (t *Table) chooseThree(roles, inputs []string, target string) (chosen [3]int, err error) {
	chosen = [3]int{-1, -1, -1}
	take := func(k, i int) { chosen[k], roles[i] = i, [...]string{"x1", "x2", "target"}[k] }
	for k, name := range append(append(slices.Clone(inputs), "", "")[:2], target) {
		if name == "" {
			continue
		}
		i, wrong := t.findNumbers(name)
		if classes := t.textColumn(name); k == 2 && classes >= 0 && roles[classes] == "classes" {
			i, wrong = classes, nil
		}
		if wrong == nil && slices.Contains(chosen[:], i) {
			wrong = fault.Errorf("the column %q is chosen twice", sheet.Brief(t.columns[i].name))
		}
		if err = cmp.Or(err, wrong); wrong == nil {
			take(k, i)
		}
	}
	for k := range 2 {
		if i := slices.Index(roles, "numbers"); chosen[k] < 0 && i >= 0 {
			take(k, i)
		}
	}
	for i := len(roles) - 1; i >= 0 && chosen[2] < 0; i-- {
		if roles[i] == "numbers" || roles[i] == "classes" {
			take(2, i)
		}
	}
	if err == nil && slices.Contains(chosen[:], -1) {
		err = fault.Errorf("this takes two columns of numbers, and a third of numbers or of a few classes")
	}
	return chosen, err
}

// tooManyClasses is the fault of a target that is text of too many kinds: the one that is named or, if none could be chosen, the last.
func (t *Table) tooManyClasses(target string, chosen, most int) error {
	i := t.textColumn(target)
	if target == "" && chosen < 0 {
		i = len(t.columns) - 1
	}
	if i < 0 || t.columns[i].role != Text || t.columns[i].levels.count() <= most {
		return nil
	}
	return fault.Errorf("the column %q has %d classes, and the limit is %d", sheet.Brief(t.columns[i].name), t.columns[i].levels.count(), most)
}

// textColumn returns the column of text that a name or a place means, or -1.
func (t *Table) textColumn(name string) int {
	found := t.called(name)
	if place, err := strconv.Atoi(strings.TrimLeft(name, "#")); found == nil && err == nil && place >= 1 && place <= len(t.columns) {
		found = []int{place - 1}
	}
	if len(found) != 1 || t.columns[found[0]].role != Text {
		return -1
	}
	return found[0]
}

// number returns a cell's number or, in a column of text, that of its level. It is NaN if there is none.
func (c *column) number(row int) float64 {
	if c.role != Text {
		return c.values[row].Hi
	}
	if level := c.levels.ofRow[row]; level > 0 {
		return float64(level - 1)
	}
	return math.NaN()
}

// classify numbers the target's values from 0 if they are text, or a few whole numbers.
func (s *Scatter) classify(target *column, most int) {
	var values []float64
	for _, y := range s.Target {
		if !slices.Contains(values, y) {
			values = append(values, y)
		}
		if len(values) > most || y != math.Trunc(y) {
			return
		}
	}
	if len(values) < 2 {
		return
	}
	slices.Sort(values)
	for _, y := range values {
		name := strconv.FormatFloat(y, 'f', -1, 64)
		if target.role == Text {
			name = target.levels.names[int(y)]
		}
		s.Classes = append(s.Classes, name)
	}
	for i, y := range s.Target {
		s.Target[i] = float64(slices.Index(values, y))
	}
}
