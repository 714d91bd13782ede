package figure

import (
	"slices"
	"strings"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/internal/fault"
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

// NotAmong returns the fault of a link that names none of a chapter's figures.
func NotAmong(chapter, name string, figures []Figure) error {
	var known []string
	for _, f := range figures {
		known = append(known, f.Name)
	}
	return fault.Errorf("%s has no figure %q; it has %s", chapter, name, strings.Join(known, ", "))
}

// Opening returns the first figure that has to be computed, which the builder draws for those who wait.
func (c Chapter) Opening(v link.Values) Figure {
	shown := c.Shown(v)
	return shown[slices.IndexFunc(shown, func(f Figure) bool { return f.Live == nil && len(f.Studies) > 0 })]
}
