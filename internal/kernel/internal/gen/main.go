// Gen writes the assembly of package kernel into the current directory.
package main

import (
	"log"
	"maps"
	"os"

	"example.com/polylab/internal/kernel/internal/asm"
)

// files returns every generated file by name.
func files() map[string]string {
	all := map[string]string{}
	for family, define := range map[string]func(*asm.File){
		"convolution": defineConvolution,
		"layer":       defineLayer,

		"copy": defineCopy,

		"elementwise": defineElementwise,

		"noise": defineNoise,

		"optimizer": defineOptimizer,

		"pairs":  definePairs,
		"window": defineWindow,

		"panel": definePanel,

		"pooled": definePooled,

		"quadratic": defineQuadratic,

		"spectral": defineSpectral,

		"sparse": defineSparse,

		"vector": defineVector,
	} {
		maps.Copy(all, asm.Generate(family, define))
	}
	return all
}

func main() {
	for name, text := range files() {
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}
