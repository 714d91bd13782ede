package chapters

import (
	"math"

	"example.com/polylab/core/table"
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
	for _, row := range t.Groups("id") {
		entries = append(entries, ledgerEntry(c, row))
	}
	count := func(verdict string) int { return t.Where("verdict", verdict).Len() }
	return figure.View{
		Above: html.El("ol", html.Class("ledger"), entries),
		Sentence: c.Say("tally", "claims", t.Len(),
			"good", count("holds"), "fair", count("holds once corrected"), "bad", count("does not reproduce")),
	}
}

func ledgerEntry(c figure.Context, row *table.Table) *html.Node {
	id, badge := row.Texts("id")[0], ledgerVerdicts[row.Texts("verdict")[0]]
	name, note := c.Choice("rows", id), c.Or("note."+id, "")
	number := func(column string) *html.Node {
		return html.El("div", html.El("dt", c.Say(column)), html.El("dd", ledgerNumber(row.Numbers(column)[0], row.Texts("scale")[0])))
	}
	return html.El("li",
		html.El("div",
			html.El("p", html.El("strong", name), " ", html.El("span", html.Class("badge "+badge), c.Say("verdict."+badge))),
			html.El("p", c.Say("claim."+id)),
			html.If(note != "", html.El("p", html.Class("note"), note))),
		html.El("div",
			html.El("dl", number("paper"), number("ours")),
			html.El("p", html.Class("note"), c.Say("measure."+id), " ",
				html.El("a", html.A("href", "#"+row.Texts("link")[0]), html.A("aria-label", c.Say("rerun")+": "+name), c.Say("rerun")))))
}

func ledgerNumber(x float64, scale string) string {
	switch {
	case scale == "fraction":
		return words.Percent(x, 2)
	case scale == "log10" && x > 6:
		return words.Power(x)
	case scale == "log10":
		return words.Number(math.Pow(10, x))
	}
	return words.Number(x)
}
