package tablefit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/core/lab/link"
)

// products writes the terms in which some fit's coefficient is not 0, given each
// input's expression and the operator for a power. Several fits' coefficients form an array.
func products(fits []Fit, inputs []string, raise string) (terms []string) {
	for k, alpha := range fits[0].Monomials {
		if !slices.ContainsFunc(fits, func(h Fit) bool { return h.Coefficients[k] != 0 }) {
			continue
		}
		var coefficients []string
		for _, h := range fits {
			coefficients = append(coefficients, link.Number(h.Coefficients[k]))
		}
		term := strings.Join(coefficients, ",")
		if len(fits) > 1 {
			term = "{" + term + "}"
		}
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

// spellings lists, in lower case and in quotes, a level's name and what other programs
// make of it: to them 01 is 1 or 1.0, and true may be 1.
func (s Source) spellings(level uint8, quote func(string) string) []string {
	name := levelKey(s.column.levels.name(level))
	all := []string{quote(name)}
	x, err := strconv.ParseFloat(cmp.Or(map[string]string{"true": "1", "false": "0"}[name], name), 64)
	if err != nil || math.IsInf(x, 0) {
		return all
	}
	others := []string{link.Number(x)}
	if x == math.Trunc(x) {
		others = append(others, link.Number(x)+".0")
	}
	for _, other := range others {
		if !slices.Contains(s.Levels, other) {
			all = append(all, quote(other))
		}
	}
	return all
}

const pythonDays = `from datetime import datetime, timedelta, timezone


def days(date):
    moment = datetime.fromisoformat(str(date))
    return moment.replace(tzinfo=moment.tzinfo or timezone.utc).timestamp() / 86400


`

// Python returns the model as a function of a row, which maps the columns' names to their values.
// Names and categories occur only as quoted strings.
func (m Model) Python() string {
	var body strings.Builder
	names, preamble := make([]string, len(m.x)), ""
	for i, v := range m.x {
		s := m.Sources[v.source]
		cell := "row[" + strconv.Quote(s.Name) + "]"
		value := "float(" + cell + ")"
		switch {
		case v.indicates():
			value = fmt.Sprintf(`float(" ".join(str(%s).lower().split()) in [%s])`, cell, strings.Join(s.spellings(v.level, strconv.Quote), ", "))
		case s.Kind.isDate():
			preamble, value = pythonDays, fmt.Sprintf("days(%s) - days(%q)", cell, s.Origin())
		case s.column.unit != "":
			value = fmt.Sprintf(`float(str(%s).replace(%q, ""))`, cell, s.column.unit)
		}
		names[i] = "x" + strconv.Itoa(i+1)
		fmt.Fprintf(&body, "    %s = %s\n", names[i], value)
	}
	sum := func(k int) string {
		return "sum([\n        " + strings.Join(products(m.Fits[k:k+1], names, "**"), ",\n        ") + "\n    ])"
	}
	switch {
	case m.target.Kind.isDate():
		preamble = pythonDays
		fmt.Fprintf(&body, "    return datetime(1970, 1, 1) + timedelta(%s)\n", sum(0))
	case m.Classes == nil:
		fmt.Fprintf(&body, "    return %s\n", sum(0))
	default:
		body.WriteString("    scores = {}\n")
		for k, class := range m.Classes {
			fmt.Fprintf(&body, "    scores[%q] = %s\n", class, sum(k))
		}
		body.WriteString("    return max(scores, key=scores.get)\n")
	}
	return preamble + "def predict(row):\n" + body.String()
}

// Spreadsheet returns the model as a formula for the first row of data, in a sheet laid out as the file is.
func (m Model) Spreadsheet() string {
	cells := make([]string, len(m.x))
	for i, v := range m.x {
		s := m.Sources[v.source]
		cells[i] = s.inSpreadsheet(v, columnLetters(s.place)+strconv.Itoa(int(m.lines[0])))
	}
	fits := m.Fits
	if len(fits) == 2 { // the two scores add up to 1
		fits = fits[1:]
	}
	terms := products(fits, cells, "^")
	for k := 1; k < len(terms); k++ {
		if terms[k][0] != '-' {
			terms[k] = "+" + terms[k]
		}
	}
	sum := cmp.Or(strings.Join(terms, ""), "0")
	switch {
	case m.target.Kind.isDate():
		return "=" + sum + "+DATE(1970,1,1)"
	case m.Classes == nil:
		return "=" + sum
	case len(m.Classes) == 1:
		return "=" + spreadsheetText(m.Classes[0])
	case len(m.Classes) == 2:
		return fmt.Sprintf("=IF(%s>0.5,%s,%s)", sum, spreadsheetText(m.Classes[1]), spreadsheetText(m.Classes[0]))
	}
	var classes []string
	for _, class := range m.Classes {
		classes = append(classes, spreadsheetText(class))
	}
	return fmt.Sprintf("=INDEX({%s},1,MATCH(MAX(%s),%[2]s,0))", strings.Join(classes, ","), sum)
}

// inSpreadsheet writes one of the source's variables, given its cell.
func (s Source) inSpreadsheet(v variable, cell string) string {
	switch {
	case v.indicates():
		var tests []string
		for _, name := range s.spellings(v.level, spreadsheetText) {
			tests = append(tests, "LOWER(TRIM("+cell+"))="+name)
		}
		if len(tests) > 1 {
			return "OR(" + strings.Join(tests, ",") + ")"
		}
		return "(" + tests[0] + ")"
	case s.Kind.isDate():
		return "(" + cell + "-DATE(" + strings.ReplaceAll(s.Origin(), "-", ",") + "))"
	case s.column.unit == "%": // a spreadsheet holds 5% as 0.05
		return "(100*VALUE(" + cell + "))"
	case s.column.unit != "":
		return "VALUE(SUBSTITUTE(" + cell + "," + spreadsheetText(s.column.unit) + `,""))`
	}
	return cell
}

func spreadsheetText(text string) string { return `"` + strings.ReplaceAll(text, `"`, `""`) + `"` }

// columnLetters counts from 0 as A, B, … Z, AA.
func columnLetters(place int) string {
	if place < 0 {
		return ""
	}
	return columnLetters(place/26-1) + string(rune('A'+place%26))
}
