//go:build js

package main

import (
	"bytes"
	"image"
	"math"
	"syscall/js"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/polylab/core/dataset"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/wall"
)

// game paints a scene. The worker's script lets it tick only when something has changed.
type game struct {
	scene  wall.Scene
	layout wall.Layout
	// A zoom began at zoomed, when a picture's side was formerSide.
	zoomed     time.Time
	formerSide int
	// sheet holds the images in rows, and uploaded is their pixels.
	uploaded []byte
	sheet    *ebiten.Image
	white    *ebiten.Image
	stencils [chart.Cross + 1]*ebiten.Image
}

const (
	zoomTime     = 350 * time.Millisecond
	sheetColumns = 45
)

func (g *game) show(scene wall.Scene) {
	if len(scene.Shown) != len(g.scene.Shown) {
		g.zoomed, g.formerSide = time.Now(), g.layout.Side()
	}
	g.scene = scene
}

// magnification eases the pictures from their former size to their own, and asks for frames until they have it.
func (g *game) magnification(calm bool) float64 {
	left := 1 - float64(time.Since(g.zoomed))/float64(zoomTime)
	if calm || left <= 0 || g.formerSide == 0 || g.layout.Side() == 0 {
		return 1
	}
	js.Global().Call("redraw")
	return math.Pow(float64(g.formerSide)/float64(g.layout.Side()), left*left)
}

func (*game) Update() error { return nil }

func (*game) Layout(width, height int) (int, int) { return max(width, 1), max(height, 1) }

func (g *game) Draw(screen *ebiten.Image) {
	look := js.Global().Get("look") // from painter.js
	dark := look.Get("dark").Bool()
	screen.Fill(chart.Paper.RGBA(dark))
	g.layout = wall.Arrange(len(g.scene.Shown), screen.Bounds().Size())
	if len(g.scene.Shown) == 0 {
		return
	}
	zoom := g.magnification(look.Get("calm").Bool())
	paint := func(sprite *ebiten.Image, b wall.Block) {
		options := stretch(sprite, b.Rectangle, zoom)
		options.ColorScale.ScaleWithColor(b.Color.RGBA(dark))
		screen.DrawImage(sprite, options)
	}
	blocks, signs := g.scene.Marks(g.layout)
	for _, b := range blocks {
		paint(g.white, b)
	}
	for _, s := range signs {
		paint(g.stencil(s.Shape, max(s.Dx(), 1)), s.Block)
	}
	g.upload()
	for i, tile := range g.scene.Shown {
		picture := g.sheet.SubImage(onSheet(tile)).(*ebiten.Image)
		options := stretch(picture, g.layout.Picture(i), zoom)
		options.Filter = ebiten.FilterPixelated
		screen.DrawImage(picture, options)
	}
}

// stretch makes a sprite fill a place, on a wall that is magnified about its top left.
func stretch(sprite *ebiten.Image, place image.Rectangle, zoom float64) *ebiten.DrawImageOptions {
	var options ebiten.DrawImageOptions
	size := sprite.Bounds().Size()
	options.GeoM.Scale(float64(place.Dx())/float64(size.X), float64(place.Dy())/float64(size.Y))
	options.GeoM.Translate(float64(place.Min.X), float64(place.Min.Y))
	options.GeoM.Scale(zoom, zoom)
	return &options
}

func (g *game) stencil(shape chart.Shape, side int) *ebiten.Image {
	if old := g.stencils[shape]; old == nil || old.Bounds().Dx() != side {
		g.stencils[shape] = ebiten.NewImageFromImage(wall.Stencil(shape, side))
	}
	return g.stencils[shape]
}

// onSheet returns the place of a tile's image on the sheet.
func onSheet(tile int) image.Rectangle {
	corner := image.Pt(tile%sheetColumns, tile/sheetColumns).Mul(dataset.Side)
	return image.Rect(0, 0, dataset.Side, dataset.Side).Add(corner)
}

// upload copies the scene's images to the sheet, unless they are there.
func (g *game) upload() {
	images := g.scene.Images
	if bytes.Equal(images.Images, g.uploaded) {
		return
	}
	g.uploaded = images.Images
	bounds := image.Rect(0, 0, sheetColumns*dataset.Side, onSheet(images.Len()-1).Max.Y)
	if g.sheet == nil || g.sheet.Bounds() != bounds {
		g.sheet = ebiten.NewImage(bounds.Dx(), bounds.Dy())
	}
	rgba := image.NewRGBA(bounds)
	for tile := range images.Len() {
		corner := onSheet(tile).Min
		for i, grey := range images.Image(tile) {
			pixel := rgba.Pix[rgba.PixOffset(corner.X+i%dataset.Side, corner.Y+i/dataset.Side):]
			pixel[0], pixel[1], pixel[2], pixel[3] = grey, grey, grey, 255
		}
	}
	g.sheet.WritePixels(rgba.Pix)
}
