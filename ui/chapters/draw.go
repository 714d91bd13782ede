package chapters

import "example.com/polylab/ui/figure"

func drawChapter() figure.Chapter { return figure.Chapter{Name: "draw"} }
