package wall

import (
	"image"
	"math"
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/chart"
)

// Scene is what the wall shows.
type Scene struct {
	Images dataset.Set
	// Shown lists the tiles that are on the wall, counting from 0.
	Shown  []int
	models []*table.Table
	styles *table.Table
	chosen int // a place in Shown, or -1
}

// Pack returns what a scene needs of the result of the wall's study, with each model's style.
// So the wall's program need know nothing of models.
func Pack(result table.Result, styleOf func(model string) chart.Style) table.Result {
	tiles, styles := result.Table("tiles"), table.New("styles", "color", "shape")
	if tiles == nil {
		return table.Result{}
	}
	for _, rows := range tiles.Groups("model") {
		style := styleOf(rows.Texts("model")[0])
		styles.Add(string(style.Color), int(style.Shape))
	}
	return table.Of(tiles, styles).With("tiles", result.Blobs["tiles"])
}

// NewScene reads what [Pack] returns. The chosen tile counts from 1, as in a link.
// If differ is set, it shows only the [Disputed] tiles.
func NewScene(result table.Result, chosen int, differ bool) Scene {
	s := Scene{Images: dataset.Set{Images: result.Blobs["tiles"]}, models: result.Table("tiles").Groups("model"), styles: result.Table("styles")}
	if differ {
		s.Shown = Disputed(s.models)
	} else {
		for tile := range s.Images.Len() {
			s.Shown = append(s.Shown, tile)
		}
	}
	s.chosen = slices.Index(s.Shown, min(chosen, s.Images.Len())-1)
	return s
}

// Disputed lists the tiles, from 0, that one model reads and another does not. It takes each model's rows.
func Disputed(models []*table.Table) (tiles []int) {
	if len(models) == 0 {
		return nil
	}
	for tile, right := range models[0].Numbers("right") {
		if slices.ContainsFunc(models, func(rows *table.Table) bool { return rows.Numbers("right")[tile] != right }) {
			tiles = append(tiles, tile)
		}
	}
	return tiles
}

// Block is a rectangle of one colour.
type Block struct {
	image.Rectangle
	Color chart.Color
}

// Sign is a shape that fills a square.
type Sign struct {
	Block
	Shape chart.Shape
}

// Marks returns what to paint, in order, before the images. A model that is
// right gets a block of its colour with its shape, and one that is wrong a cross.
func (s Scene) Marks(l Layout) (blocks []Block, signs []Sign) {
	if s.chosen >= 0 {
		outer, inner := l.Ring(s.chosen)
		blocks = append(blocks, Block{outer, chart.Ink}, Block{inner, chart.Paper})
	}
	for m, rows := range s.models {
		style := chart.Style{Color: chart.Color(s.styles.Texts("color")[m]), Shape: chart.Shape(s.styles.Numbers("shape")[m])}
		right := rows.Numbers("right")
		for i, tile := range s.Shown {
			place := l.Mark(i, m, len(s.models))
			if right[tile] == 1 {
				blocks = append(blocks, Block{place, style.Color})
				signs = append(signs, Sign{Block{middle(place), chart.Paper}, style.Shape})
			} else {
				signs = append(signs, Sign{Block{middle(place), chart.Muted}, chart.Cross})
			}
		}
	}
	// A sign too small to make out would only dull the colours. The order of the marks still tells the models apart.
	const smallestSign = 4
	return blocks, slices.DeleteFunc(signs, func(s Sign) bool { return s.Dx() < smallestSign })
}

// middle returns a square in the middle of r.
func middle(r image.Rectangle) image.Rectangle {
	side := image.Pt(1, 1).Mul(min(r.Dx(), r.Dy()) * 3 / 4)
	corner := r.Min.Add(r.Size().Sub(side).Div(2))
	return image.Rectangle{corner, corner.Add(side)}
}

// Stencil returns a shape as a square mask with smooth edges.
func Stencil(shape chart.Shape, side int) *image.Alpha {
	const samples = 4 // across a pixel
	mask := image.NewAlpha(image.Rect(0, 0, side, side))
	fine := side * samples
	unit := func(k int) float64 { return float64(2*k+1)/float64(fine) - 1 }
	for i := range fine * fine {
		if x, y := i%fine, i/fine; inside(shape, unit(x), unit(y)) {
			p := &mask.Pix[y/samples*side+x/samples]
			*p = uint8(min(int(*p)+256/(samples*samples), 255))
		}
	}
	return mask
}

// inside reports whether a point of the square [−1, 1]², with y down, lies in a shape.
func inside(shape chart.Shape, x, y float64) bool {
	across, down := math.Abs(x), math.Abs(y)
	switch shape {
	case chart.Circle:
		return math.Hypot(x, y) < 0.8
	case chart.Square:
		return max(across, down) < 0.7
	case chart.Diamond:
		return across+down < 1
	case chart.Triangle:
		return y < 0.75 && 2*across < y+0.95
	}
	return math.Abs(across-down) < 0.26 && across+down < 1.75
}
