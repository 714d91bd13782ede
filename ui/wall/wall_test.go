package wall

import (
	"image"
	"slices"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
)

func TestTilesFitWithoutOverlapAndCanBeHit(t *testing.T) {
	for _, size := range []image.Point{{288, 288}, {358, 358}, {1074, 1074}, {600, 300}, {1041, 520}, {3840, 1920}} {
		for _, tiles := range []int{1, 7, 59, 60} {
			l := Arrange(tiles, size)
			for i := range tiles {
				r := l.Tile(i)
				if ring, _ := l.Ring(i); r.Empty() || !r.In(image.Rectangle{Max: size}) || ring.Overlaps(l.Tile(i+1)) {
					t.Fatalf("%d tiles in %v: tile %d is at %v", tiles, size, i, r)
				}
				for _, p := range []image.Point{r.Min, r.Max.Sub(image.Pt(1, 1))} {
					if hit, ok := l.Hit(p); !ok || hit != i {
						t.Fatalf("%d tiles in %v: %v hits %d, not %d", tiles, size, p, hit, i)
					}
				}
				for m := range 4 {
					if mark := l.Mark(i, m, 4); mark.Empty() || !mark.In(r) || mark.Overlaps(l.Picture(i)) || mark.Overlaps(l.Mark(i, m+1, 4)) {
						t.Fatalf("%d tiles in %v: mark %d of tile %v is at %v", tiles, size, m, r, mark)
					}
				}
			}
		}
	}
}

func TestNothingIsHitBesideTheTiles(t *testing.T) {
	l := Arrange(60, image.Pt(358, 358))
	for _, p := range []image.Point{{-1, 50}, {50, -1}, {400, 50}, {50, 400}, l.Tile(60).Min} {
		if tile, ok := l.Hit(p); ok {
			t.Errorf("%v hits tile %d", p, tile)
		}
	}
	for _, empty := range []Layout{{}, Arrange(0, image.Pt(100, 100)), Arrange(60, image.Pt(1, 1))} {
		if _, ok := empty.Hit(image.Point{}); ok {
			t.Errorf("%+v has a tile", empty)
		}
	}
}

func TestMarksTellRightFromWrongByColourAndShape(t *testing.T) {
	tiles := table.New("tiles", "model", "right").Add("mnist-poly2", true).Add("mnist-poly2", false).Add("mnist-cnn", false).Add("mnist-cnn", true)
	l := Arrange(2, image.Pt(400, 200))
	// A tile past the end stands for the last.
	packed := Pack(table.Of(tiles).With("tiles", make([]byte, 2*dataset.Pixels)), figure.ModelStyle)
	blocks, signs := NewScene(table.Decode(packed.Encode()), 60, false).Marks(l)

	poly2, cnn := chart.Style{Color: chart.Blue, Shape: chart.Circle}, chart.Style{Color: chart.Orange, Shape: chart.Square}
	outer, inner := l.Ring(1)
	if want := []Block{{outer, chart.Ink}, {inner, chart.Paper}, {l.Mark(0, 0, 2), poly2.Color}, {l.Mark(1, 1, 2), cnn.Color}}; !slices.Equal(blocks, want) {
		t.Errorf("blocks are %v, want %v", blocks, want)
	}
	for k, want := range []chart.Shape{poly2.Shape, chart.Cross, chart.Cross, cnn.Shape} {
		if signs[k].Shape != want || !signs[k].In(l.Mark(k%2, k/2, 2)) {
			t.Errorf("sign %d is %v, want shape %d", k, signs[k], want)
		}
	}
}

func TestOnlyDisputedTilesAreShownOnRequest(t *testing.T) {
	tiles := table.New("tiles", "model", "right")
	for i, right := range []bool{true, true, false, false, true, false, true, false} {
		tiles.Add([]string{"mnist-poly2", "mnist-cnn"}[i/4], right)
	}
	scene := NewScene(Pack(table.Of(tiles).With("tiles", make([]byte, 4*dataset.Pixels)), figure.ModelStyle), 3, true)
	if !slices.Equal(scene.Shown, []int{1, 2}) || scene.chosen != 1 {
		t.Errorf("it shows %v, and rings place %d", scene.Shown, scene.chosen)
	}
}

func TestTheSmallestTilesKeepEveryMark(t *testing.T) {
	size := image.Pt(358, 268)
	l := Arrange(2000, size)
	for m := range 4 {
		if mark := l.Mark(1999, m, 4); mark.Empty() || !mark.In(image.Rectangle{Max: size}) {
			t.Errorf("mark %d is at %v", m, mark)
		}
	}
}

func TestStencilsDifferEvenWhenSmall(t *testing.T) {
	seen := map[string]chart.Shape{string(make([]byte, 36)): -1}
	for shape := chart.Circle; shape <= chart.Cross; shape++ {
		mask := string(Stencil(shape, 6).Pix)
		if other, ok := seen[mask]; ok {
			t.Errorf("shape %d looks like %d", shape, other)
		}
		seen[mask] = shape
	}
}
