package network

import (
	_ "embed"
	"errors"

	"example.com/polylab/core/experiments/params"
	"example.com/polylab/core/input/netfile"
	"example.com/polylab/core/input/sheet"
	"example.com/polylab/core/input/userfile"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/progress"
	"example.com/polylab/core/twin"
)

// ownExample stands in for the visitor's network: how far a ball flies at a speed v and an angle θ.
// testdata/networks/make.py trains it.
//
//go:embed own_example.onnx
var ownExample []byte

// The tables about the visitor's network.
var (
	ownErrorsTable = twin.ErrorsTable.Named("own")
	ownTermsTable  = twin.TermsTable.Named("own_formula")
	// In ownFileTable, asks says that the activation is for the visitor to give.
	ownFileTable = table.Declare("own_file", "network", "table", "left_out", "asks")
	// In ownSummaryTable, level is the value of the output at which its maps change colour.
	ownSummaryTable = table.Declare("own_summary", "weights", "exact", "fragile", "softmax", "output", "level")
	ownInputsTable  = table.Declare("own_inputs", "input", "low", "high")
	ownLayersTable  = table.Declare("own_layers", "width", "activation")
	// In ownEdgesTable, strength is a weight over the largest that is drawn into its layer.
	ownEdgesTable  = table.Declare("own_edges", "layer", "from", "to", "strength")
	ownMapsTable   = mapsTable.Named("own_maps")
	ownPointsTable = table.Declare("own_points", "network", "twin")
	ownTables      = []table.Shape{
		ownErrorsTable, ownTermsTable, ownFileTable, ownSummaryTable, ownInputsTable, ownLayersTable, ownEdgesTable, ownMapsTable, ownPointsTable,
	}
)

// ownActivation declares the activation of a state dict, which has no default: it must not be guessed.
func ownActivation() link.Param {
	p := params.Activation("").Within(link.LocalNetwork)
	p.Name, p.Help = "own_activation", "the activation of your own network, if its file has none: "+p.Help
	return p
}

// planOwn finds the twin of the visitor's network. A degree that is too high for its inputs gives the highest that fits.
func planOwn(v link.Values) (lab.Plan, error) {
	return lab.Plan{Needs: []string{link.LocalNetwork, link.LocalInputs}, Tasks: 1, Run: func(t *lab.Task) (table.Result, error) {
		file, data := localFile(t.Library, link.LocalNetwork), localFile(t.Library, link.LocalInputs)
		s, err := openOwn(file, data, v.Text("own_activation"))
		asks := errors.Is(err, netfile.ErrNoActivation)
		result := table.Of(ownFileTable.New().Add(file.Name, data.Name, s.Data.LeftOut, asks || s.Assumed))
		if asks {
			return result, nil
		} else if err != nil {
			return table.Result{}, err
		}
		report := progress.Func(t.Progress)
		degree := max(min(v.Int("own_degree"), twin.HighestDegree(len(s.Box))), 1)
		fitted, err := twin.Fit(s.Dense, s.Box, degree, report.Stage(0, 0.8))
		if err != nil {
			return table.Result{}, file.Blame(err)
		}
		verdicts, err := s.Errors(fitted, report.Stage(0.8, 1))
		if err != nil {
			return table.Result{}, err
		}
		terms := s.Terms(fitted)
		verdicts.Name, terms.Name = ownErrorsTable.Name, ownTermsTable.Name
		result.Append(table.Of(verdicts, terms))
		result.Append(portrait{s, fitted, min(v.Int("own_output"), s.Outputs()) - 1}.tables())
		return result, nil
	}}, nil
}

// localFile returns the file of a local asset, or one with no name if there is none.
func localFile(lib *lab.Library, asset string) userfile.File {
	f, _ := lib.First(asset) // its only error is that there is none
	return userfile.File{Name: f.Name, Size: f.Size, Open: f.Open}
}

func openOwn(file, data userfile.File, activation string) (twin.Subject, error) {
	if file.Name == "" {
		s, err := twin.Open(userfile.InMemory("", ownExample), "")
		s.Inputs, s.Box = []string{"v", "θ"}, []twin.Range{{Low: 5, High: 30}, {Low: 0, High: 90}}
		return s, err
	}
	s, err := twin.Open(file, activation)
	if err != nil || data.Name == "" {
		return s, err
	}
	return s.On(data, sheet.Unknown)
}
