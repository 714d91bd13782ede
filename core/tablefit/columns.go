package tablefit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/core/input/sheet"
	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/lazy"
)

// Column is a column of the file and what the fit does with it.
type Column struct {
	Name string
	Role Role
}

// Columns gives each of the file's columns its role in a choice, as [Table.Choose]
// takes it. If some name is wrong, the error comes with the roles that the others give.
func (t *Table) Columns(target string, inputs []string) (columns []Column, err error) {
	for _, c := range t.columns {
		role := c.role
		switch {
		case c.kind == Words:
		case c.aside:
			role = Aside
		case len(inputs) == 0:
			role = Input
		default:
			role = Unused
		}
		columns = append(columns, Column{c.name, role})
	}
	assign := func(name string, role Role) {
		i, wrong := t.Find(name)
		if wrong == nil {
			columns[i].Role = role
		}
		err = cmp.Or(err, wrong)
	}
	for _, name := range inputs {
		assign(name, Input)
	}
	if target != "" {
		assign(target, Target)
		return columns, err
	}
	usual := t.usualTarget()
	if usual < 0 {
		return columns, fault.Errorf("the table has no column of numbers or categories to predict")
	}
	columns[usual].Role = Target
	return columns, err
}

// classHeading matches the headings that say a column is the answer.
var classHeading = lazy.Regexp(`(?i)^y$|(^|[ _.-])(class|label|target|outcome|species|variety|diagnosis|clase|etiqueta|especie)$`)

// usualTarget returns the last column if it holds classes and is headed so, or else
// the last column of numbers, or else the last of categories, or else −1.
func (t *Table) usualTarget() int {
	final := len(t.columns) - 1
	if c := &t.columns[final]; c.kind == Categories && classHeading().MatchString(c.heading) {
		return final
	}
	for _, suits := range []func(c *column) bool{
		func(c *column) bool { return c.kind == Numbers && !c.aside },
		func(c *column) bool { return c.kind == Categories && !c.aside },
		func(c *column) bool { return c.kind == Numbers },
	} {
		for i := final; i >= 0; i-- {
			if suits(&t.columns[i]) {
				return i
			}
		}
	}
	return -1
}

// Kind returns the type of column i.
func (t *Table) Kind(i int) Kind { return t.columns[i].kind }

// Find returns the index of a column of numbers, categories or dates. A column goes by its name, in
// any letter case, or else by its place from 1, which can be written as 3 or #3.
func (t *Table) Find(name string) (int, error) {
	i, err := t.locate(name)
	if err != nil || t.columns[i].kind != Words {
		return i, err
	}
	if c := &t.columns[i]; c.levels.many && !c.imposed {
		return 0, c.tooManyLevels()
	}
	return t.findNumbers(name)
}

// locate is [Table.Find] for a column of any kind.
func (t *Table) locate(name string) (int, error) {
	name = strings.Join(strings.Fields(name), " ")
	found := t.called(name)
	place, err := strconv.Atoi(strings.TrimLeft(name, "#"))
	placed := err == nil && place >= 1 && place <= len(t.columns)
	switch {
	case found == nil && placed:
		found = []int{place - 1}
	case found == nil:
		return 0, fault.Errorf("there is no column %q; the usable columns are %s", sheet.Brief(name), t.listUsable())
	case len(found) > 1:
		return 0, fault.Errorf("several columns are called %q; choose one by its place, such as %s or %s",
			sheet.Brief(name), t.Place(found[0]), t.Place(found[1]))
	case placed && name[0] != '#' && found[0] != place-1 && t.columns[place-1].isNumbered():
		return 0, fault.Errorf("%s is the name of one column and the place of another; write %s for the one of that name, or %s for the one in that place",
			name, t.Place(found[0]), t.Place(place-1))
	}
	return found[0], nil
}

// findNumbers is [Table.Find] for a column of numbers.
func (t *Table) findNumbers(name string) (int, error) {
	i, err := t.locate(name)
	if err != nil {
		return 0, err
	}
	switch t.columns[i].role {
	case Empty:
		return 0, fault.Errorf("the column %q has no values", sheet.Brief(name))
	case Text:
		return 0, fault.Errorf("the column %q holds text, not numbers", sheet.Brief(name))
	case Index:
		return 0, fault.Errorf("the column %q only numbers the rows; give it a name to use it", sheet.Brief(name))
	}
	return i, nil
}

// Place returns the place of column i in a form that is no column's name.
func (t *Table) Place(i int) string {
	place := "#" + strconv.Itoa(i+1)
	for t.called(place) != nil {
		place = "#" + place
	}
	return place
}

// called lists the columns that match a name most closely.
func (t *Table) called(name string) (found []int) {
	for _, matches := range []func(c *column) bool{
		func(c *column) bool { return c.heading == name && name != "" },
		func(c *column) bool { return c.name == name },
		func(c *column) bool {
			return strings.EqualFold(c.name, name) || name != "" && strings.EqualFold(c.heading, name)
		},
	} {
		for i := range t.columns {
			if matches(&t.columns[i]) {
				found = append(found, i)
			}
		}
		if found != nil {
			break
		}
	}
	if len(found) > 1 && slices.ContainsFunc(found, func(i int) bool { return t.columns[i].role == Unused }) {
		found = slices.DeleteFunc(found, func(i int) bool { return t.columns[i].role != Unused })
	}
	return found
}

// isNumbered reports whether the column has numbers, and a number for its name.
func (c *column) isNumbered() bool {
	_, err := strconv.Atoi(c.heading)
	return c.role == Unused && err == nil
}

// listUsable names the first columns that can be a target or an input.
func (t *Table) listUsable() string {
	const most = 12
	var names []string
	for _, c := range t.columns {
		if c.kind != Words {
			names = append(names, sheet.Brief(c.name))
		}
	}
	if len(names) > most {
		names = append(names[:most], "…")
	}
	return strings.Join(names, ", ")
}
