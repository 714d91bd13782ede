package chapters

import (
	"math"
	"strconv"
	"strings"

	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/words"
)

func ledgerChapter() figure.Chapter {
	return figure.Chapter{Name: "ledger", Figures: []figure.Figure{{
		Name: "stored", Studies: []string{"stored"}, Tables: []string{"stored"},
		Draw: func(c figure.Context) figure.View { return drawLedger(c, c.Table("stored")) },
	}, {
		Name: "recheck", Studies: []string{"checks"}, Tables: []string{"ledger"}, More: []string{"rows"}, Manual: true,
		Draw: func(c figure.Context) figure.View { return drawLedger(c, c.Table("ledger")) },
	}}}
}

// ledgerVerdicts gives each verdict's badge, which also names its phrase.
var ledgerVerdicts = map[string]string{"holds": "good", "holds once corrected": "fair", "does not reproduce": "bad"}

func drawLedger(c figure.Context, t *table.Table) figure.View {
	if t.Len() == 0 {
		return figure.View{}
	}
	var entries []*html.Node
	sheet := chart.Sheet{{c.Say("param.rows"), "", c.Say("paper"), c.Say("ours"), "", ""}}
	for _, row := range t.Groups("id") {
		id, verdict := row.Texts("id")[0], c.Say("verdict."+ledgerVerdicts[row.Texts("verdict")[0]])
		paper, ours := ledgerNumbers(row)
		entries = append(entries, ledgerEntry(c, row))
		sheet = append(sheet, []string{c.Choice("rows", id), c.Say("claim." + id), paper, ours, c.Say("measure." + id), verdict})
	}
	count := func(verdict string) int { return t.Where("verdict", verdict).Len() }
	return figure.View{
		Above: html.El("ol", html.Class("ledger"), entries), Sheet: sheet,
		Sentence: c.Say("tally", "claims", t.Len(),
			"good", count("holds"), "fair", count("holds once corrected"), "bad", count("does not reproduce")),
	}
}

func ledgerEntry(c figure.Context, row *table.Table) *html.Node {
	id, badge := row.Texts("id")[0], ledgerVerdicts[row.Texts("verdict")[0]]
	name, note := c.Choice("rows", id), c.Or("note."+id, "")
	paper, ours := ledgerNumbers(row)
	number := func(whose, value string) *html.Node {
		return html.El("div", html.El("dt", c.Say(whose)), html.El("dd", value))
	}
	return html.El("li",
		html.El("div",
			html.El("p", html.El("strong", name), " ", html.El("span", html.Class("badge "+badge), c.Say("verdict."+badge))),
			html.El("p", c.Say("claim."+id)),
			html.If(note != "", html.El("p", html.Class("note"), note))),
		html.El("div",
			html.El("dl", number("paper", paper), number("ours", ours)),
			html.El("p", html.Class("note"), c.Say("measure."+id), " ",
				html.El("a", html.A("href", "#"+row.Texts("link")[0]), html.A("aria-label", c.Say("rerun")+": "+name), c.Say("rerun")))))
}

// ledgerNumbers spells the paper's number and ours. The paper's comes as text, since it may be beyond a float64.
func ledgerNumbers(row *table.Table) (paper, ours string) {
	spell := words.Number
	if row.Texts("scale")[0] == "fraction" {
		spell = func(x float64) string { return words.Percent(x, 2) }
	}
	paper, ours = words.NoNumber, spell(row.Numbers("ours")[0])
	digits, power, _ := strings.Cut(row.Texts("paper")[0], "e")
	mantissa, err := strconv.ParseFloat(digits, 64)
	if err != nil {
		return paper, ours
	}
	exponent, _ := strconv.Atoi(power) // 0 if there is none
	if exponent > 6 {
		return words.Power(math.Log10(mantissa) + float64(exponent)), ours
	}
	return spell(mantissa * math.Pow10(exponent)), ours
}
