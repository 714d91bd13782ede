package twin

import (
	"bufio"
	"math"
	"slices"
	"strconv"

	"example.com/polylab/core/input/netfile"
	"example.com/polylab/core/input/sheet"
	"example.com/polylab/core/input/userfile"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/progress"
	"example.com/polylab/core/tablefit"
)

// probePoints is the number on which errors are measured.
const probePoints = 4000

// The tables about a user's network.
var (
	TermsTable       = table.Declare("coefficients", "term", "coefficient", "output")
	PredictionsTable = table.Declare("predictions", "line", "network", "twin", "output")
	// In ErrorsTable, data_error is on the rows of the user's table, and the others are over the box.
	ErrorsTable = table.Declare("errors", "degree", "monomials", "error", "agreement", "data_error")
)

// Subject is a user's network, with the names and ranges of its inputs.
type Subject struct {
	netfile.Network
	Box []Range
	// Data is the rows that gave those, if any did.
	Data tablefit.Leading
}

// Open reads a network, whose activation is as [netfile.Read] takes it. Its inputs lie in [−1, 1].
func Open(f userfile.File, activation string) (s Subject, err error) {
	err = f.Read(func(r *bufio.Reader) (err error) {
		s.Network, err = netfile.Read(r, activation)
		return err
	})
	if err != nil {
		return Subject{}, f.Blame(err)
	}
	s.Box = slices.Repeat([]Range{{-1, 1}}, s.Layers[0].In)
	for i := len(s.Inputs); i < len(s.Box); i++ {
		s.Inputs = append(s.Inputs, "x"+strconv.Itoa(i+1))
	}
	return s, nil
}

// On returns the subject with the names and ranges of the first columns of a table.
func (s Subject) On(f userfile.File, mark sheet.Mark) (Subject, error) {
	t, err := tablefit.Read(f, mark)
	if err != nil {
		return s, f.Blame(err)
	}
	if s.Data, err = t.Leading(len(s.Box)); err != nil {
		return s, f.Blame(err)
	}
	if s.Data.Named {
		s.Inputs = s.Data.Names
	}
	s.Box = slices.Repeat([]Range{{math.Inf(1), math.Inf(-1)}}, len(s.Box))
	for i, x := range s.Data.X {
		r := &s.Box[i%len(s.Box)]
		r.Low, r.High = min(r.Low, x), max(r.High, x)
	}
	return s, nil
}

// Terms returns the table "coefficients" of the subject's twin.
func (s Subject) Terms(t *Twin) *table.Table {
	rows := TermsTable.New()
	names := tablefit.Fit{Polynomial: t.Outputs[0]}.Terms(s.Inputs).Texts("term")
	for k, p := range t.Outputs {
		for i, c := range p.Coefficients {
			rows.Add(names[i], c, k+1)
		}
	}
	return rows
}

// Predictions returns the table "predictions", for the rows of the subject's data.
func (s Subject) Predictions(t *Twin) *table.Table {
	rows, twin := PredictionsTable.New(), t.Predict(s.Data.X)
	for i, y := range s.NewPass().Predict(nil, s.Data.X) {
		rows.Add(s.Data.Lines[i/s.Outputs()], y, twin[i], i%s.Outputs()+1)
	}
	return rows
}

// Errors returns the table "errors".
func (s Subject) Errors(t *Twin, report progress.Func) (*table.Table, error) {
	overBox, err := t.Judge(t.Probes(probePoints), report.Stage(0, 0.5))
	if err != nil {
		return nil, err
	}
	onData := slices.Repeat([]Verdict{{Error: math.NaN()}}, t.Degree)
	if len(s.Data.Lines) > 1 {
		if onData, err = t.Judge(s.Data.X, report.Stage(0.5, 1)); err != nil {
			return nil, err
		}
	}
	rows := ErrorsTable.New()
	for m, v := range overBox {
		rows.Add(v.Degree, v.Monomials, v.Error, v.Agreement, onData[m].Error)
	}
	return rows, nil
}
