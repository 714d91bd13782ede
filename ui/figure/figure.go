// Package figure says how a chapter shows an experiment's results.
package figure

import (
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/words"
)

// Chapter lists the figures of the experiment of the same name, from the top of the page.
type Chapter struct {
	Name    string
	Figures []Figure
	// Appendix says that it is for those who check the paper, and off the main path.
	Appendix bool
}

// Figure is a live figure with its controls. Its words are under its name in
// the chapter's language file.
type Figure struct {
	Name string
	// Studies names the studies that feed it.
	Studies []string
	// Controls names the three or four parameters in view, and More the folded ones.
	Controls, More []string
	// Idle, if not nil, names those of them that have no effect at these values, and are left out.
	Idle func(link.Values) []string
	// Presets are buttons that set several parameters at once.
	Presets []Preset
	// PresetsFor, if not nil, gives the presets in their place, where they depend on the link.
	PresetsFor func(link.Values) []Preset
	// Tables names the tables behind it, which are offered as CSV and to screen readers.
	Tables []string
	// Folded keeps it out of sight, and uncomputed, until the reader or a link opens it.
	Folded bool
	// Instant, if not nil, gives the result of its one study, which takes microseconds and needs no download.
	Instant func(link.Values) table.Result
	// Manual makes its studies wait for a button, as a run of many seconds should.
	Manual bool
	// Trains says that its studies train a model. They then run when one of the
	// figure's own controls changes, but never just because a link was opened.
	Trains bool
	// Opens, if not empty, says that the figure takes the visitor's files, and is the query that makes it use them.
	Opens string
	// Live, if not nil, is the state that the figure keeps between events.
	Live *Live
	// When, if not nil, says whether the figure belongs on the page for these values.
	When func(link.Values) bool
	// Extras are the parts that the page itself adds.
	Extras Extras
	// Draw shows the results so far. It is called before there are any, and
	// should then return empty charts of the final size. It does no heavy arithmetic.
	Draw func(Context) View
}

// Extras is a set of parts that need more of the page's state than a result.
type Extras int

// The extras.
const (
	Pad    Extras = 1 << iota // the pad, whose image is link.LocalDrawing
	Teach                     // a pad, and the examples that the visitor has labelled
	Files                     // a place to pick or drop files, which become link.LocalFiles
	Models                    // the visitor's own models, to choose, save or delete
	Kept                      // the models that its studies have trained, and whether they are kept
	Album                     // the pictures that the visitor sorts into classes, to train on
	Trial                     // a place for a new picture, which becomes link.LocalTrial
	Wall                      // the wall of tiles, which is sent the result of the first study
)

// Preset is a button, named by the phrase "preset.NAME", that applies a query
// such as "activation=relu&dim=3". It first resets what the figure's other presets set.
type Preset struct{ Name, Query string }

// Context is what a figure is drawn from. Its voice has the figure's phrases,
// then the chapter's, then the page's.
type Context struct {
	words.Voice
	// Result joins the results so far of the figure's studies.
	table.Result
	// Compared has the runs of those of its studies that are compared, which Result leaves out. Draw never sees any.
	Compared []Runs
	// Values are the link's values that Result was computed for, and Live are
	// the present ones. They differ while a new run has nothing to show yet.
	Values, Live link.Values
	// Spec is the chapter's, where there are controls to draw.
	Spec link.Spec
	// Done says that Result is final.
	Done bool
	// Halved says that the charts have half of a slide, beside those of a pinned run.
	Halved bool
	// Model names the visitor's own model, if the result was computed with it.
	Model string
	// State is that of a live figure on the page, and nil anywhere else.
	State State
}

// View is a drawn figure.
type View struct {
	Charts []chart.Chart
	// Sentence says what the numbers show.
	Sentence string
	// Above and Below are optional HTML around the charts.
	Above, Below *html.Node
	// Sheet stands for a table or formula among those in an exported file.
	Sheet chart.Sheet
	// Note says how to read a comparison, and Findings has the sentence of each of its values.
	Note     string
	Findings []Finding
}

// Charts is a short way to write a list of charts.
func Charts(charts ...chart.Chart) []chart.Chart { return charts }

// Offered returns the figure's presets for these values.
func (f Figure) Offered(v link.Values) []Preset {
	if f.PresetsFor != nil {
		return f.PresetsFor(v)
	}
	return f.Presets
}

// Shown reports whether the figure belongs on the page for these values.
func (f Figure) Shown(v link.Values) bool { return f.When == nil || f.When(v) }
