package yours

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"example.com/polylab/core/input/sheet"
	"example.com/polylab/core/input/userfile"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/tablefit"
	"example.com/polylab/internal/fault"
)

// modelParams are the parameters that decide a table's model.
var modelParams = []string{"sheet", "header", "types", "target", "inputs", "degree", "decimal"}

func solve(t *lab.Task, v link.Values, s chosenSheet, p *tablefit.Problem) (tablefit.Model, error) {
	m, err := lab.Remember(t.Library, "yours/model", fmt.Sprintf("%q", v.Only(modelParams)), []string{link.LocalFiles}, func() (tablefit.Model, error) {
		return p.Solve(v.Int("degree"), stage(t, 0.3, 0.55))
	})
	return m, s.file.Blame(err)
}

// planPredict predicts rows that were not fitted. What is wrong with the fit is for its own study to say.
func planPredict(v link.Values) (lab.Plan, error) {
	return lab.Plan{Needs: []string{link.LocalFiles, link.LocalTyped}, Tasks: 1, Run: func(t *lab.Task) (table.Result, error) {
		s, err := openSheet(t, v)
		if err != nil || s.names == nil {
			return table.Result{}, err
		}
		var m tablefit.Model
		p, _, wrong := s.choose(v)
		if wrong == nil {
			m, wrong = solve(t, v, s, p)
		}
		if wrong != nil {
			return table.Result{}, t.Progress(1)
		}
		mark := sheet.MarkNamed(v.Text("decimal"))
		fields, cells, err := typedFields(t.Library, m)
		if err != nil {
			return table.Result{}, err
		}
		answer := m.PredictTyped(cells, mark)
		result := table.Of(fields, typedAnswerTable.New().Add(m.Target, m.Spell(answer.Predicted), answer.Outside, answer.Unknown))
		forecasts, wrong := newRows(t.Library, m, v.Text("predict"), mark)
		rows := forecastTable.New()
		for _, f := range forecasts {
			rows.Add(f.Line, f.Actual, m.Spell(f.Predicted), f.Outside, f.Unknown)
		}
		result.Tables = append(result.Tables, rows)
		return result.WithProblems("predict", wrong), t.Progress(1)
	}}, nil
}

// newRows predicts the rows of a named file or, with no name, the table's own that have no target.
func newRows(lib *lab.Library, m tablefit.Model, name string, mark sheet.Mark) ([]tablefit.Forecast, error) {
	if name == "" {
		return m.Unanswered(), nil
	}
	given, err := files(lib, nil)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(given, func(f userfile.File) bool { return f.Name == name })
	if i < 0 {
		return nil, fault.Errorf("there is no table %q among the files", name)
	}
	forecasts, err := m.Predict(given[i], mark)
	return forecasts, given[i].Blame(err)
}

// typedFields gives each source what the visitor typed for it, or else its value in the first fitted row.
func typedFields(lib *lab.Library, m tablefit.Model) (fields *table.Table, cells []string, err error) {
	typed, err := lib.Files(link.LocalTyped)
	if err != nil {
		return nil, nil, err
	}
	fields = typedTable.New()
	first, _ := m.Sample(1)
	for i, s := range m.Sources {
		cell := s.Spell(first[0][i])
		if at := slices.IndexFunc(typed, func(f lab.File) bool { return f.Name == s.Name }); at >= 0 {
			if cell, err = textOf(typed[at]); err != nil {
				return nil, nil, err
			}
		}
		cells = append(cells, cell)
		fields.Add(s.Name, cell, strings.Join(s.Levels, "\x00"), s.Spell(s.Low), s.Spell(s.High), s.Origin())
	}
	return fields, cells, nil
}

func textOf(f lab.File) (string, error) {
	r, err := f.Open()
	if err != nil {
		return "", err
	}
	defer r.Close()
	text, err := io.ReadAll(r)
	return strings.TrimSpace(string(text)), err
}
