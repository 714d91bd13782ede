//go:build js

// Wall draws the noise chapter's wall of test images, with ebiten, in a frame
// of its own. It computes nothing: public/js/wall.js hands it each scene.
package main

import (
	"image"
	"image/color"
	"strconv"
	"strings"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/polylab/core/table"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/wall"
)

func main() {
	g := &game{white: ebiten.NewImage(1, 1)}
	g.white.Fill(color.White)
	// frame.listen(show, hit) is given the two things that the script can ask of the game.
	js.Global().Get("frame").Call("listen",
		js.FuncOf(func(_ js.Value, args []js.Value) any {
			encoded := make([]byte, args[0].Length())
			js.CopyBytesToGo(encoded, args[0])
			g.scene = wall.NewScene(table.Decode(encoded), args[1].Int())
			return nil
		}),
		js.FuncOf(func(_ js.Value, args []js.Value) any {
			if tile, ok := g.layout.Hit(image.Pt(args[0].Int(), args[1].Int())); ok {
				return tile + 1
			}
			return 0
		}))
	ebiten.SetTPS(ebiten.SyncWithFPS)
	// Ebiten reads the pixel ratio only once, so the style sheet follows it instead.
	if err := ebiten.RunGameWithOptions(g, &ebiten.RunGameOptions{DisableHiDPI: true, InitUnfocused: true}); err != nil {
		panic(err)
	}
}

// pageColor reads a colour, as #rrggbb, from the style sheet, which follows dark mode.
func pageColor(c chart.Color) color.Color {
	style := js.Global().Call("getComputedStyle", js.Global().Get("document").Get("body"))
	text := style.Call("getPropertyValue", "--"+string(c)).String()
	rgb, _ := strconv.ParseUint(strings.Trim(text, "# "), 16, 24)
	return color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255}
}
