package tablefit

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"example.com/polylab/core/lab/link"
)

// products writes the terms that are not 0, given each input's expression and the operator for a power.
func (h Fit) products(inputs []string, raise string) (terms []string) {
	for k, alpha := range h.Monomials {
		if h.Coefficients[k] == 0 {
			continue
		}
		term := link.Number(h.Coefficients[k])
		for i, power := range alpha {
			if power > 0 {
				term += "*" + inputs[i]
			}
			if power > 1 {
				term += raise + strconv.Itoa(power)
			}
		}
		terms = append(terms, term)
	}
	return terms
}

// Python returns the model as a function of a row, which maps the columns' names to their values.
// Names and categories occur only as quoted strings.
func (m Model) Python() string {
	var body strings.Builder
	names, imports := make([]string, len(m.x)), ""
	for i, v := range m.x {
		s := m.Sources[v.source]
		cell := "row[" + strconv.Quote(s.Name) + "]"
		value := "float(" + cell + ")"
		if v.indicates() {
			value = fmt.Sprintf("float(str(%s).strip().lower() == %q.lower())", cell, s.column.levels.name(v.level))
		} else if s.Kind.isDate() {
			imports = "from datetime import datetime\n\n\n"
			value = fmt.Sprintf("(datetime.fromisoformat(str(%s)) - datetime.fromisoformat(%q)).total_seconds() / 86400", cell, s.Origin())
		}
		names[i] = "x" + strconv.Itoa(i+1)
		fmt.Fprintf(&body, "    %s = %s\n", names[i], value)
	}
	sum := func(h Fit) string {
		return "sum([\n        " + strings.Join(h.products(names, "**"), ",\n        ") + "\n    ])\n"
	}
	if m.Classes == nil {
		body.WriteString("    return " + sum(m.Fits[0]))
	} else {
		body.WriteString("    scores = {}\n")
		for k, class := range m.Classes {
			fmt.Fprintf(&body, "    scores[%q] = %s", class, sum(m.Fits[k]))
		}
		body.WriteString("    return max(scores, key=scores.get)\n")
	}
	return imports + "def predict(row):\n" + body.String()
}

// Spreadsheet returns the model as a formula for row 2 of a sheet with the file's columns.
func (m Model) Spreadsheet() string {
	quote := func(text string) string { return `"` + strings.ReplaceAll(text, `"`, `""`) + `"` }
	cells := make([]string, len(m.x))
	for i, v := range m.x {
		s := m.Sources[v.source]
		cells[i] = columnLetters(s.place) + "2"
		if v.indicates() {
			cells[i] = "(TRIM(" + cells[i] + ")=" + quote(s.column.levels.name(v.level)) + ")"
		} else if s.Kind.isDate() {
			cells[i] = "(" + cells[i] + "-DATE(" + strings.ReplaceAll(s.Origin(), "-", ",") + "))"
		}
	}
	sum := func(h Fit) string { return cmp.Or(strings.Join(h.products(cells, "^"), "+"), "0") }
	if m.Classes == nil {
		return "=" + sum(m.Fits[0])
	}
	var scores, names, answers []string
	for k, class := range m.Classes {
		name := "score_" + strconv.Itoa(k+1)
		scores, names = append(scores, name+","+sum(m.Fits[k])), append(names, name)
		answers = append(answers, name+"=best,"+quote(class))
	}
	return fmt.Sprintf("=LET(%s,best,MAX(%s),IFS(%s))", strings.Join(scores, ","), strings.Join(names, ","), strings.Join(answers, ","))
}

// columnLetters counts from 0 as A, B, … Z, AA.
func columnLetters(place int) string {
	if place < 0 {
		return ""
	}
	return columnLetters(place/26-1) + string(rune('A'+place%26))
}
