//go:build !js

package chapters

import (
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/words"
)

// drawn is a finished figure. A check reads its View, and turns to the tables of its Context
// only for what no chart shows.
type drawn struct {
	figure.Context
	figure.View
	t       *testing.T
	link    link.Link
	phrases []phrase
}

// want fails the test unless ok.
func (d drawn) want(ok bool, format string, args ...any) {
	d.t.Helper()
	if !ok {
		d.t.Errorf("%s: %s\n\tIt says: %s", d.link, fmt.Sprintf(format, args...), d.Sentence)
	}
}

// try runs a check, which panics if it looks for something that is not drawn.
func (d drawn) try(check func()) {
	defer func() {
		cause := recover()
		d.want(cause == nil, "%v", cause)
	}()
	check()
}

// chartsOf returns the charts of one type, in order.
func chartsOf[T chart.Chart](d drawn) (charts []T) {
	for _, c := range d.Charts {
		if inner := reflect.ValueOf(c).FieldByName("Chart"); inner.IsValid() { // made by chart.Prefixed
			c = inner.Interface().(chart.Chart)
		}
		if wanted, is := c.(T); is {
			charts = append(charts, wanted)
		}
	}
	return charts
}

func (d drawn) plot(i int) chart.Plot { return chartsOf[chart.Plot](d)[i] }

// line returns the visible points of the series with a label, in the first plot that has it.
func (d drawn) line(label string) points {
	for _, p := range chartsOf[chart.Plot](d) {
		for _, s := range p.Series {
			if s.Label == label {
				return pointsOf(s)
			}
		}
	}
	panic("no series is labelled " + label)
}

// points are those of a series that are drawn.
type points struct{ x, y []float64 }

func pointsOf(s chart.Series) (p points) {
	for i, x := range s.X {
		if sum := x + s.Y[i]; !math.IsNaN(sum) && !math.IsInf(sum, 0) {
			p.x, p.y = append(p.x, x), append(p.y, s.Y[i])
		}
	}
	return p
}

// at returns the height at x, or NaN if no point is drawn there.
func (p points) at(x float64) float64 {
	if i := slices.Index(p.x, x); i >= 0 {
		return p.y[i]
	}
	return math.NaN()
}

func (p points) last() (x, y float64) { return p.x[len(p.x)-1], p.y[len(p.y)-1] }

var brokenText = regexp.MustCompile(words.Missing + `|\bNaN\b|\bInf\b|\{\w+\}|%!`)

// checkText looks for a missing phrase, an unfilled place or a number that is none.
func (d drawn) checkText(f figure.Figure) {
	text := d.Sentence + f.SVG(d.Context, d.View, "") + html.El("div", d.Above, d.Below).String()
	d.want(!brokenText.MatchString(text), "its text has %q", brokenText.FindString(text))
	for _, p := range d.phrases {
		for place, value := range p.places {
			d.want(value != words.NoNumber, "%s has no number for {%s}", p.key, place)
		}
	}
}

// offPlot matches the label of an arrow to a value that a plot cannot hold.
var offPlot = regexp.MustCompile(`[↑↓][^<]+`)

// checkAxes looks for a point or a mark that is off its plot. Only a 0 may be, on a
// logarithmic axis, and a curve whose plot keeps still for its handles.
func (d drawn) checkAxes() {
	for _, p := range chartsOf[chart.Plot](d) {
		var xs, ys []float64
		for _, s := range p.Series {
			visible := pointsOf(s)
			xs, ys = append(xs, visible.x...), append(ys, visible.y...)
		}
		d.checkMarks(p.X, xs, p.Marks)
		d.checkMarks(p.Y, ys, p.Levels)
		for _, arrow := range offPlot.FindAllString(chart.Still(800, "", p).String(), -1) {
			zero := p.Y.Log && slices.Min(ys) == 0 && strings.HasPrefix(arrow, "↓0")
			d.want(zero || p.Still, "%s is off the axis %q", arrow, p.Y.Label)
		}
	}
}

// checkMarks wants marks within an axis's fixed range or its data, since it does not grow for them.
func (d drawn) checkMarks(a chart.Axis, data []float64, marks []chart.Mark) {
	span := append(data, a.Min, a.Max)
	for _, m := range marks {
		hidden := a.Min < a.Max && (m.At < slices.Min(span) || m.At > slices.Max(span))
		d.want(!hidden, "the mark %q at %g is off the axis %q", m.Label, m.At, a.Label)
	}
}

// claim is one phrase of a drawn figure's sentence.
type claim struct {
	drawn
	phrase
}

// text returns what fills a place.
func (c claim) text(place string) string {
	text, ok := c.places[place]
	if !ok {
		panic(c.key + " has no place " + place)
	}
	return text
}

var plainDigits = strings.NewReplacer("\u202f", "", "−", "-", "×10", "e", "%", "e-2", "⁻", "-",
	"⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4", "⁵", "5", "⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9")

// readNumber reads a number as package words spells it. A percentage becomes a fraction.
func readNumber(text string) float64 {
	if strings.ContainsAny(text, "⁰¹²³⁴⁵⁶⁷⁸⁹") && !strings.Contains(text, "×") {
		text = strings.Replace(text, "10", "1×10", 1)
	}
	x, err := strconv.ParseFloat(plainDigits.Replace(text), 64)
	if err != nil {
		panic(err)
	}
	return x
}

// value returns the number in a place, as rounded there.
func (c claim) value(place string) float64 { return readNumber(c.text(place)) }

// spells wants a place to hold a text.
func (c claim) spells(place, text string) {
	c.t.Helper()
	c.want(c.text(place) == text, "{%s} of %s is %s, but the figure shows %s", place, c.key, c.text(place), text)
}

// number wants a place to hold x, as a count or to three digits.
func (c claim) number(place string, x float64) {
	c.t.Helper()
	if x != math.Round(x) || c.text(place) != words.Count(int(x)) {
		c.spells(place, words.Number(x))
	}
}

// percent wants a place to hold a fraction, to as many decimals as it has.
func (c claim) percent(place string, fraction float64) {
	c.t.Helper()
	_, decimals, _ := strings.Cut(strings.TrimSuffix(c.text(place), "%"), ".")
	c.spells(place, words.Percent(fraction, len(decimals)))
}
