package figure

import (
	"slices"

	"example.com/polylab/core/cnn"
	"example.com/polylab/core/pixelreg"
	"example.com/polylab/core/training"
	"example.com/polylab/core/zoo"
	"example.com/polylab/ui/chart"
)

// KindStyle returns the one style of a kind of classifier. The paper's two, the
// polynomial of degree 4 and the visitor's own come first, and other kinds take the next.
func KindStyle(kind string) chart.Style {
	order := []string{pixelreg.Poly2Name, cnn.Name, pixelreg.Poly4Name, zoo.Yours}
	for _, name := range training.Names() {
		if !slices.Contains(order, name) {
			order = append(order, name)
		}
	}
	return chart.Nth(slices.Index(order, kind))
}

// ModelStyle returns the style of a model, by the name of its [zoo.ID].
func ModelStyle(name string) chart.Style {
	id := zoo.Named(name)
	if id.Own() {
		return KindStyle(zoo.Yours)
	}
	return KindStyle(id.Kind)
}
