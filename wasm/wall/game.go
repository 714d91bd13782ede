//go:build js

package main

import (
	"image"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/polylab/core/dataset"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/wall"
)

// game paints a scene. The worker's script lets it tick only when something has changed.
type game struct {
	scene  wall.Scene
	layout wall.Layout
	// sheet holds the images, one below another.
	sheet    *ebiten.Image
	white    *ebiten.Image
	stencils [chart.Cross + 1]*ebiten.Image
}

func (*game) Update() error { return nil }

func (*game) Layout(width, height int) (int, int) { return max(width, 1), max(height, 1) }

func (g *game) Draw(screen *ebiten.Image) {
	dark := js.Global().Get("look").Get("dark").Bool() // from painter.js
	paint := func(sprite *ebiten.Image, b wall.Block) {
		options := stretch(sprite, b.Rectangle)
		options.ColorScale.ScaleWithColor(b.Color.RGBA(dark))
		screen.DrawImage(sprite, options)
	}
	screen.Fill(chart.Paper.RGBA(dark))
	tiles := g.scene.Images.Len()
	if g.layout = wall.Arrange(tiles, screen.Bounds().Size()); tiles == 0 {
		return
	}
	blocks, signs := g.scene.Marks(g.layout)
	for _, b := range blocks {
		paint(g.white, b)
	}
	for _, s := range signs {
		paint(g.stencil(s.Shape, max(s.Dx(), 1)), s.Block)
	}
	g.upload()
	for i := range tiles {
		picture := g.sheet.SubImage(image.Rect(0, i*dataset.Side, dataset.Side, (i+1)*dataset.Side)).(*ebiten.Image)
		options := stretch(picture, g.layout.Picture(i))
		options.Filter = ebiten.FilterPixelated
		screen.DrawImage(picture, options)
	}
}

// stretch makes a sprite fill a place.
func stretch(sprite *ebiten.Image, place image.Rectangle) *ebiten.DrawImageOptions {
	var options ebiten.DrawImageOptions
	size := sprite.Bounds().Size()
	options.GeoM.Scale(float64(place.Dx())/float64(size.X), float64(place.Dy())/float64(size.Y))
	options.GeoM.Translate(float64(place.Min.X), float64(place.Min.Y))
	return &options
}

func (g *game) stencil(shape chart.Shape, side int) *ebiten.Image {
	if old := g.stencils[shape]; old == nil || old.Bounds().Dx() != side {
		g.stencils[shape] = ebiten.NewImageFromImage(wall.Stencil(shape, side))
	}
	return g.stencils[shape]
}

// upload copies the scene's images to the sheet.
func (g *game) upload() {
	greys := g.scene.Images.Images
	if height := len(greys) / dataset.Side; g.sheet == nil || g.sheet.Bounds().Dy() != height {
		g.sheet = ebiten.NewImage(dataset.Side, height)
	}
	rgba := make([]byte, 0, 4*len(greys))
	for _, grey := range greys {
		rgba = append(rgba, grey, grey, grey, 255)
	}
	g.sheet.WritePixels(rgba)
}
