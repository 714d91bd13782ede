//go:build js

// Wall draws the noise chapter's wall of test images, with ebiten, in a worker
// of its own. It computes nothing: public/js/painter.js hands it each scene.
package main

import (
	"image"
	"image/color"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/wall"
)

func main() {
	g := &game{white: ebiten.NewImage(1, 1)}
	g.white.Fill(color.White)
	js.Global().Call("offer", map[string]any{
		"show": js.FuncOf(func(_ js.Value, args []js.Value) any {
			encoded := make([]byte, args[0].Length())
			js.CopyBytesToGo(encoded, args[0])
			g.show(wall.NewScene(table.Decode(encoded), args[1].Int(), args[2].Bool()))
			return nil
		}),
		"hit": js.FuncOf(func(_ js.Value, args []js.Value) any {
			place, ok := g.layout.Hit(image.Pt(args[0].Int(), args[1].Int()))
			if ok && place < len(g.scene.Shown) {
				return g.scene.Shown[place] + 1
			}
			return 0
		}),
	})
	ebiten.SetTPS(ebiten.SyncWithFPS)
	// Ebiten reads the pixel ratio only once, so it is told the size in the screen's own pixels.
	if err := ebiten.RunGameWithOptions(g, &ebiten.RunGameOptions{DisableHiDPI: true, InitUnfocused: true}); err != nil {
		panic(err)
	}
}
