package tablefit

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/core/input/sheet"
	"example.com/polylab/core/input/userfile"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/twofold"
)

// Forecast is the prediction for a row that was not fitted.
type Forecast struct {
	Line int
	// Actual is the row's target as it was read, or empty.
	Actual string
	// Predicted is a quantity or the index of a class. It is NaN if some input is unknown.
	Predicted float64
	// Outside names an input that lies beyond the fitted rows, and Unknown one that is empty or a new category.
	Outside, Unknown string
}

// valueIn returns the source's value in a row of some column: NaN if there is none, or the level was not fitted.
func (s Source) valueIn(c *column, row int) twofold.Float {
	if s.Kind != Categories {
		return c.quantities()[row]
	}
	name := c.levels.name(c.levels.ofRow[row])
	code := s.column.levels.index[levelKey(name)]
	level := slices.Index(s.codes, code)
	if level < 0 || code == 0 && name != "" {
		return twofold.Of(math.NaN())
	}
	return twofold.Of(float64(level))
}

// Spell writes one of the source's values.
func (s Source) Spell(value float64) string {
	switch {
	case math.IsNaN(value) || math.IsInf(value, 0):
		return ""
	case s.Kind == Categories:
		return s.Levels[int(value)]
	case s.Kind.isDate():
		return sheet.SpellDate(value)
	}
	return link.Number(value)
}

// Spell writes a prediction.
func (p *Problem) Spell(predicted float64) string { return p.target.Spell(predicted) }

func (m Model) forecast(value func(source int) twofold.Float) Forecast {
	var f Forecast
	values := make([]twofold.Float, len(m.Sources))
	for i, s := range m.Sources {
		values[i] = value(i)
		x := values[i].Hi
		if math.IsNaN(x) {
			return Forecast{Predicted: x, Unknown: s.Name}
		}
		if s.Kind != Categories && (x < s.Low || x > s.High) {
			f.Outside = s.Name
		}
	}
	f.Predicted = m.answer(m.scores(m.point(values)))
	return f
}

// Unanswered predicts the table's own rows that have no target.
func (m Model) Unanswered() (all []Forecast) {
	for _, row := range m.open {
		f := m.forecast(func(i int) twofold.Float { return m.Sources[i].valueIn(m.Sources[i].column, int(row)) })
		f.Line = int(m.lines[row])
		all = append(all, f)
	}
	return all
}

// Predict predicts every row of another file, which has the inputs under the same names. Its error does not name the file.
func (m Model) Predict(f userfile.File, mark sheet.Mark) ([]Forecast, error) {
	t, err := m.readLike(f, mark)
	if err != nil {
		return nil, err
	}
	columns := make([]*column, len(m.Sources))
	for i, s := range m.Sources {
		at, err := t.locate(s.Name)
		if err != nil {
			return nil, err
		}
		columns[i] = &t.columns[at]
		if columns[i].fault != nil {
			return nil, columns[i].fault
		}
		if unit := columns[i].unit; s.Kind == Numbers && unit != "" && unit != s.column.unit && (unit == "%" || s.column.unit != "") {
			return nil, fault.Errorf("the column %q is in %s, and was fitted in another unit; write both files alike", sheet.Brief(s.Name), unit)
		}
	}
	all, targets := make([]Forecast, len(t.lines)), t.called(m.Target)
	for row := range all {
		all[row] = m.forecast(func(i int) twofold.Float {
			value := m.Sources[i].valueIn(columns[i], row)
			if slices.ContainsFunc(m.Sources[i].column.codes, func(code Code) bool { return code.Value == value.Hi }) {
				return twofold.Of(math.NaN())
			}
			return value
		})
		all[row].Line = int(t.lines[row])
		if len(targets) == 1 {
			all[row].Actual = t.columns[targets[0]].spell(row)
		}
	}
	return all, nil
}

// readLike reads a file whose columns are of the same kinds as those that were fitted.
func (m Model) readLike(f userfile.File, mark sheet.Mark) (*Table, error) {
	rows, err := countRows(f)
	if err != nil {
		return nil, err
	}
	layout := sheet.Layout{Mark: mark}
	for _, s := range m.Sources {
		if s.column.heading != "" {
			layout.Names = append(layout.Names, s.column.heading)
		}
	}
	return load(f, layout, rows, nil, func(t *Table) error {
		var types []string
		for _, s := range m.Sources {
			if t.called(s.Name) == nil {
				return fault.Errorf("there is no column %q, which is one of the fit's inputs", sheet.Brief(s.Name))
			}
			types = append(types, s.Name+"="+string(s.Kind))
		}
		if len(t.called(m.Target)) == 1 {
			types = append(types, m.Target+"="+string(m.target.Kind))
		}
		return t.impose(types)
	})
}

// PredictTyped predicts from a cell for each source. One that cannot be read is unknown.
func (m Model) PredictTyped(cells []string, mark sheet.Mark) Forecast {
	r := sheet.Typed(make([]string, len(cells)), mark)
	columns, cells := make([]column, len(cells)), slices.Clone(cells)
	for i, s := range m.Sources {
		c := &columns[i]
		*c = column{kind: s.Kind, role: Text, imposed: true}
		if s.Kind == Numbers {
			c.role, c.values = Unused, []twofold.Float{}
			cells[i] = strings.TrimSpace(strings.Replace(cells[i], s.column.unit, "", 1))
		}
		c.add(r, sheet.Row{Cells: cells}, i)
		c.settle(1)
		if c.fault != nil {
			return Forecast{Predicted: math.NaN(), Unknown: s.Name}
		}
	}
	return m.forecast(func(i int) twofold.Float { return m.Sources[i].valueIn(&columns[i], 0) })
}

// Forecasts returns the table "predictions" for rows that were not fitted.
func (m Model) Forecasts(all []Forecast) *table.Table {
	t := PredictionsTable.New()
	for _, f := range all {
		t.Add(f.Line, m.cell(f.Actual), m.cell(m.Spell(f.Predicted)))
	}
	return t
}

// Predictions returns the table "predictions": the fitted rows and those with no target, in the file's order.
func (m Model) Predictions() *table.Table {
	t, open := PredictionsTable.New(), m.Unanswered()
	add := func(line int, actual, predicted float64) {
		if m.target.Kind == Numbers {
			t.Add(line, actual, predicted)
		} else {
			t.Add(line, m.Spell(actual), m.Spell(predicted))
		}
	}
	scores := make([]float64, len(m.Fits))
	for i, row := range m.rows {
		for ; len(open) > 0 && open[0].Line < int(m.lines[row]); open = open[1:] {
			add(open[0].Line, math.NaN(), open[0].Predicted)
		}
		for k, h := range m.Fits {
			scores[k] = h.Predicted[i]
		}
		add(int(m.lines[row]), m.target.valueIn(m.target.column, int(row)).Hi, m.answer(scores))
	}
	for _, f := range open {
		add(f.Line, math.NaN(), f.Predicted)
	}
	return t
}

// cell returns a spelt target as a table holds it.
func (m Model) cell(spelt string) any {
	if m.target.Kind != Numbers {
		return spelt
	}
	x, err := strconv.ParseFloat(spelt, 64)
	if err != nil {
		return math.NaN()
	}
	return x
}

// spell writes a cell as it was read.
func (c *column) spell(row int) string {
	if c.kind == Numbers || c.kind.isDate() {
		return Source{Kind: c.kind}.Spell(c.quantities()[row].Hi)
	}
	if row < len(c.levels.ofRow) {
		return c.levels.name(c.levels.ofRow[row])
	}
	return ""
}

// Head returns the lines of the first rows, and their cells as they were read.
func (t *Table) Head() (lines []int, cells [][]string) {
	for row, raw := range t.head {
		own := slices.Clone(raw)
		for i := range own {
			if c := &t.columns[i]; c.kind != Words && c.fault == nil {
				own[i] = c.spell(row)
			}
		}
		lines, cells = append(lines, int(t.lines[row])), append(cells, own)
	}
	return lines, cells
}
