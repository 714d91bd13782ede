package cli

import (
	"strings"

	"example.com/polylab/core/input/sheet"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/tablefit"
)

type fitCommand struct {
	File   string   `arg:"" help:"A CSV file, gzipped or not, or an Excel workbook; - is standard input."`
	Target string   `required:"" placeholder:"COLUMN" help:"The column to predict: its name, or its place from 1, as 3 or #3."`
	Degree int      `required:"" placeholder:"M" help:"The polynomial's degree."`
	Inputs []string `placeholder:"COLUMN" help:"The columns to predict it from; by default all others that hold numbers."`
	Table  string   `enum:"coefficients,validation,predictions" default:"coefficients" help:"What to print: coefficients, validation (cross-validated error for each degree up to M) or predictions."`
	Seed   uint32   `default:"1" help:"Seed of the cross-validation's folds."`
	Sheet  string   `placeholder:"NAME" help:"The sheet of a workbook; by default the first that holds a table."`
	numberFlags
}

func (fitCommand) Help() string {
	return `Prints term,coefficient in the file's own names and units. What was left out, and whether the fit is unique, goes to standard error.

Examples:

	polylab fit yield.csv --target Yield --degree 2
	polylab fit cars.csv --target mpg --inputs weight,year --degree 6 --table validation`
}

func (cmd fitCommand) Run(c *console) error {
	f, err := openTable(cmd.File, cmd.Sheet)
	if err != nil {
		return err
	}
	data, err := tablefit.Read(f, sheet.MarkNamed(cmd.Decimal))
	if err != nil {
		return f.Blame(err)
	}
	p, err := data.Choose(cmd.Target, cmd.Inputs)
	if err != nil {
		return f.Blame(err)
	}
	result, err := cmd.solve(c, p)
	if err != nil {
		return f.Blame(err)
	}
	sayLeftOut(c, p)
	return result.WriteCSV(c.out)
}

func (cmd fitCommand) solve(c *console, p *tablefit.Problem) (*table.Table, error) {
	bar := c.progress("fitting")
	if cmd.Table == "validation" {
		defer bar.remove()
		scores, err := p.CrossValidate(cmd.Degree, int(cmd.Seed), bar.tell)
		return tablefit.Validation(scores), err
	}
	h, err := p.Fit(cmd.Degree, bar.tell)
	if bar.remove(); err != nil {
		return nil, err
	}
	if terms := len(h.Monomials); h.Rank < terms {
		c.say("the fit is not unique: the rank is %d for %d terms, so each term that adds nothing to those before it gets 0", h.Rank, terms)
	}
	if !h.Settled {
		c.say("some terms are so nearly dependent that the coefficients cannot be trusted; lower the degree")
	}
	if cmd.Table == "predictions" {
		return h.Predictions(), nil
	}
	return h.Terms(p.Inputs), nil
}

func sayLeftOut(c *console, p *tablefit.Problem) {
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
