package chart

import (
	"image/color"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Color is one of the page's colours, which follow light and dark mode.
type Color string

// The colours. The hues are Okabe and Ito's, which colour-blind readers can
// tell apart, darkened or lightened enough to be used for text.
const (
	Ink    Color = "ink"
	Muted  Color = "muted"
	Faint  Color = "faint"
	Paper  Color = "paper"
	Blue   Color = "blue"
	Orange Color = "orange"
	Green  Color = "green"
	Purple Color = "purple"
	Gold   Color = "gold"
	Indigo Color = "indigo"
)

var palette = map[Color]struct{ light, dark string }{
	Ink:    {"#1c1e21", "#e8e6e1"},
	Muted:  {"#5d636b", "#a5abb3"},
	Faint:  {"#e3e2de", "#33373d"},
	Paper:  {"#fdfcfa", "#16181b"},
	Blue:   {"#0068a8", "#62b6ee"},
	Orange: {"#b84a00", "#ff9a52"},
	Green:  {"#00785a", "#3fcfa0"},
	Purple: {"#a13d7f", "#e79ac6"},
	Gold:   {"#856500", "#e8c547"},
	Indigo: {"#4b4fb5", "#a9acff"},
}

func (c Color) paint() string {
	if c == "" {
		c = Ink
	}
	return "var(--" + string(c) + ")"
}

// RGBA returns the colour in light or dark mode, for what a style sheet cannot paint.
func (c Color) RGBA(dark bool) color.RGBA {
	hex := palette[c].light
	if dark {
		hex = palette[c].dark
	}
	rgb, _ := strconv.ParseUint(hex[1:], 16, 24)
	return color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255}
}

// CSS declares the colours as custom properties.
func CSS() string {
	var light, dark strings.Builder
	for _, c := range slices.Sorted(maps.Keys(palette)) {
		light.WriteString("--" + string(c) + ":" + palette[c].light + ";")
		dark.WriteString("--" + string(c) + ":" + palette[c].dark + ";")
	}
	return ":root{" + light.String() + "}\n@media screen and (prefers-color-scheme:dark){:root{" + dark.String() + "}}\n"
}

// Shape is the mark of a point, so that colour is never the only cue.
type Shape int

// The shapes.
const (
	Circle Shape = iota
	Square
	Diamond
	Triangle
	Cross
)

// Style is the look of a series.
type Style struct {
	Color  Color
	Shape  Shape
	Dashed bool
	// Thin draws it finer and paler, as a background to other series.
	Thin bool
}

// Nth returns the style of the n-th series.
func Nth(n int) Style {
	return Style{Color: []Color{Blue, Orange, Green, Purple, Gold, Indigo}[n%6], Shape: Shape(n % 4), Dashed: n%12 >= 6}
}

// Dash returns s with a dashed line.
func (s Style) Dash() Style {
	s.Dashed = true
	return s
}

// Fade returns s drawn thin.
func (s Style) Fade() Style {
	s.Thin = true
	return s
}
