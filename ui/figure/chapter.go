package figure

import (
	"slices"

	"example.com/polylab/core/lab/link"
)

// Find returns the chapter of that name, which must be in the list.
func Find(chapters []Chapter, name string) Chapter {
	return chapters[slices.IndexFunc(chapters, func(c Chapter) bool { return c.Name == name })]
}

// Index returns the place of a figure in a list, or -1.
func Index(figures []Figure, name string) int {
	return slices.IndexFunc(figures, func(f Figure) bool { return f.Name == name })
}

// Figure returns the figure of that name, or one with no name if there is none.
func (c Chapter) Figure(name string) Figure {
	if i := Index(c.Figures, name); i >= 0 {
		return c.Figures[i]
	}
	return Figure{}
}

// Shown returns the figures that belong on the page for these values.
func (c Chapter) Shown(v link.Values) []Figure {
	return slices.DeleteFunc(slices.Clone(c.Figures), func(f Figure) bool { return !f.Shown(v) })
}

// InView returns all that are shown, or the one being presented or embedded.
func (c Chapter) InView(v link.Values) []Figure {
	shown := c.Shown(v)
	if v.Text("view") == "page" {
		return shown
	}
	i := max(Index(shown, v.Text("figure")), 0)
	return shown[i : i+1]
}

// ID returns the element id of one of the chapter's figures.
func (c Chapter) ID(figure string) string { return c.Name + "-" + figure }
