// Polylab runs the page's experiments, classifies images, trains models and
// fits tables. It carries its data and models, so it works from any folder.
package main

import "example.com/polylab/internal/cli"

func main() { cli.Main() }
