// Package models tells which models are bundled, without linking their weights.
package models

import (
	_ "embed"
	"strings"
)

//go:embed SHA256SUMS
var checksums string

// Has reports whether there is a model of a name, such as "mnist-cnn".
func Has(name string) bool { return strings.Contains(checksums, " "+name+".safetensors") }
