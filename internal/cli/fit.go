package cli

import (
	"errors"
	"io"
	"strings"

	"example.com/polylab/core/input/sheet"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/progress"
	"example.com/polylab/core/tablefit"
)

type fitCommand struct {
	File    string   `arg:"" help:"A CSV file, gzipped or not, or an Excel workbook; - is standard input."`
	Target  string   `placeholder:"COLUMN" help:"The column to predict: its name, or its place from 1, as 3 or #3. By default the last of numbers, or a last one headed class, species or the like."`
	Degree  int      `required:"" placeholder:"M" help:"The polynomial's degree."`
	Inputs  []string `placeholder:"COLUMN" help:"The columns to predict it from; by default all others that hold numbers, categories or dates."`
	Table   string   `enum:"coefficients,validation,predictions,comparison" default:"coefficients" help:"What to print: coefficients, validation (cross-validated error for each degree up to M), predictions, or comparison (with a network)."`
	Predict string   `placeholder:"FILE" xor:"output" help:"Print predictions for the rows of another file."`
	Formula *string  `enum:"python,spreadsheet" xor:"output" placeholder:"FORM" help:"Print the formula as python, or for a spreadsheet."`
	Header  string   `default:"auto" placeholder:"LINE" help:"The line that names the columns, or none."`
	Type    []string `sep:"none" placeholder:"COLUMN=TYPE" help:"Read a column as number, category, date, dmy, mdy or text. Repeat it for several."`
	Seed    uint32   `default:"1" help:"Seed of the cross-validation's folds."`
	Sheet   string   `placeholder:"NAME" help:"The sheet of a workbook; by default the first that holds a table."`

	PredictSheet string `placeholder:"NAME" help:"The sheet of the workbook that --predict names."`
	numberFlags
}

func (fitCommand) Help() string {
	return `Prints term,coefficient in the file's own names and units. What was left out, and whether the fit is unique, goes to standard error.

Examples:

	polylab fit yield.csv --target Yield --degree 2
	polylab fit cars.csv --target mpg --inputs weight,year --degree 6 --table validation
	polylab fit flats.csv --target rent --degree 2 --type district=category --predict new-flats.csv`
}

func (cmd fitCommand) validates() bool { return cmd.Table == "validation" || cmd.Table == "comparison" }

// Validate is called by the parser of arguments.
func (cmd fitCommand) Validate() error {
	if cmd.validates() && (cmd.Predict != "" || cmd.Formula != nil) {
		return errors.New("--table " + cmd.Table + " cannot go with --predict or --formula")
	}
	if cmd.PredictSheet != "" && cmd.Predict == "" {
		return errors.New("--predict-sheet needs --predict")
	}
	if cmd.Table == "comparison" && cmd.Degree < 1 {
		return errors.New("--table comparison needs a degree of at least 1")
	}
	_, err := sheet.HeaderNamed(cmd.Header)
	return err
}

func (cmd fitCommand) Run(c *console) error {
	f, err := openTable(cmd.File, cmd.Sheet)
	if err != nil {
		return err
	}
	header, _ := sheet.HeaderNamed(cmd.Header)
	data, err := tablefit.Options{Layout: sheet.Layout{Mark: sheet.MarkNamed(cmd.Decimal), Header: header}, Types: cmd.Type}.Read(f)
	if err != nil {
		return f.Blame(err)
	}
	p, err := data.Choose(cmd.Target, cmd.Inputs)
	if err != nil {
		return f.Blame(err)
	}
	if cmd.Target == "" {
		c.say("the target is %s; --target chooses another", sheet.Brief(p.Target))
	}
	if cmd.validates() {
		result, err := cmd.crossValidate(c, p)
		if err != nil {
			return f.Blame(err)
		}
		sayLeftOut(c, p)
		return result.WriteCSV(c.out)
	}
	m, err := cmd.solve(c, p)
	if err != nil {
		return f.Blame(err)
	}
	sayLeftOut(c, p)
	return cmd.print(c, m)
}

func (cmd fitCommand) crossValidate(c *console, p *tablefit.Problem) (*table.Table, error) {
	bar := c.progress("fitting")
	defer bar.remove()
	if cmd.Table == "validation" {
		scores, err := p.CrossValidate(cmd.Degree, int(cmd.Seed), bar.tell)
		return tablefit.Validation(scores), err
	}
	report := progress.Func(bar.tell)
	scores, err := p.CrossValidate(cmd.Degree, int(cmd.Seed), report.Stage(0, 0.5))
	if err != nil {
		return nil, err
	}
	return p.Compare(scores[cmd.Degree-1], int(cmd.Seed), report.Stage(0.5, 1))
}

func (cmd fitCommand) solve(c *console, p *tablefit.Problem) (tablefit.Model, error) {
	bar := c.progress("fitting")
	m, err := p.Solve(cmd.Degree, bar.tell)
	if bar.remove(); err != nil {
		return m, err
	}
	h := m.Fits[0]
	if terms := len(h.Monomials); h.Rank < terms {
		c.say("the fit is not unique: the rank is %d for %d terms, so each term that adds nothing to those before it gets 0", h.Rank, terms)
	}
	if !h.Settled {
		c.say("some terms are so nearly dependent that the coefficients cannot be trusted; lower the degree")
	}
	return m, nil
}

func (cmd fitCommand) print(c *console, m tablefit.Model) error {
	switch {
	case cmd.Formula != nil && *cmd.Formula == "python":
		_, err := io.WriteString(c.out, m.Python())
		return err
	case cmd.Formula != nil:
		_, err := io.WriteString(c.out, m.Spreadsheet()+"\n")
		return err
	case cmd.Predict != "":
		f, err := openTable(cmd.Predict, cmd.PredictSheet)
		if err != nil {
			return err
		}
		forecasts, err := m.Predict(f, sheet.MarkNamed(cmd.Decimal))
		if err != nil {
			return f.Blame(err)
		}
		sayDoubts(c, forecasts)
		return m.Forecasts(forecasts).WriteCSV(c.out)
	case cmd.Table == "predictions":
		sayDoubts(c, m.Unanswered())
		return m.Predictions().WriteCSV(c.out)
	}
	return m.Terms().WriteCSV(c.out)
}

// sayDoubts names the first rows that lie outside the fitted ones, or have no prediction.
func sayDoubts(c *console, forecasts []tablefit.Forecast) {
	const most = 20
	doubts := 0
	for _, f := range forecasts {
		if f.Outside+f.Unknown == "" {
			continue
		}
		doubts++
		switch {
		case doubts > most:
		case f.Unknown != "":
			c.say("line %d has no prediction: %s is empty, or a category that was not fitted", f.Line, sheet.Brief(f.Unknown))
		default:
			c.say("line %d is outside the fitted range of %s", f.Line, sheet.Brief(f.Outside))
		}
	}
	if doubts > most {
		c.say("%d more lines are outside the fitted range, or have no prediction", doubts-most)
	}
}

func sayLeftOut(c *console, p *tablefit.Problem) {
	for _, s := range p.Sources {
		if s.Origin() != "" {
			c.say("%s counts days from %s", sheet.Brief(s.Name), s.Origin())
		}
	}
	if p.LeftOut > 0 {
		c.say("left out %d of %d rows for empty cells", p.LeftOut, p.LeftOut+p.Rows())
	}
	for _, code := range p.Codes {
		c.say("read %s as no value in %d of the cells of %s", link.Number(code.Value), code.Cells, sheet.Brief(code.Column))
	}
	if len(p.Totals) == 1 {
		c.say("left out line %d, which sums up other rows", p.Totals[0])
	} else if p.Totals != nil {
		c.say("left out %d lines that sum up other rows: %s", len(p.Totals), p.ListTotals())
	}
	for _, note := range []struct {
		role tablefit.Role
		text string
	}{
		{tablefit.Text, "left out columns of text"},
		{tablefit.Aside, "left out columns of identifiers, or mostly empty, which --inputs can name"},
		{tablefit.Empty, "left out empty columns"},
		{tablefit.Index, "left out the column of row numbers"},
		{tablefit.Constant, "constant columns, which explain nothing"},
	} {
		var names []string
		for _, column := range p.Columns {
			if column.Role == note.role {
				names = append(names, sheet.Brief(column.Name))
			}
		}
		if names != nil {
			c.say("%s: %s", note.text, strings.Join(names, ", "))
		}
	}
}
