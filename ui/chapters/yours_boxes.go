package chapters

import (
	"strings"

	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/figure"
)

// yoursBoxed draws the pictures that hold several symbols, with a box and an answer on each.
func yoursBoxed(c figure.Context) (charts []chart.Chart) {
	pictures, ink := c.Table("pictures"), c.Blobs["pictures"]
	for k, file := range pictures.Texts("file") {
		own := func(column string) float64 { return pictures.Numbers(column)[k] }
		cells := int(own("preview_width") * own("preview_height"))
		sheet := chart.Boxed{Picture: chart.Grid(ink[:cells], int(own("preview_width")))}
		sheet.Title, sheet.Limit, sheet.Least, sheet.Size = file, 255, 330, 720*min(own("width")/own("height"), 1)
		boxes := c.Table("boxes").Where("picture", k)
		for i, prediction := range boxes.Texts("prediction") {
			share := func(column, of string) float64 { return boxes.Numbers(column)[i] / own(of) }
			sheet.Boxes = append(sheet.Boxes, chart.Box{
				Left: share("left", "width") - own("left")/own("width"), Top: share("top", "height") - own("top")/own("height"),
				Width: share("width", "width"), Height: share("height", "height"),
				Label: c.Class(prediction),
			})
		}
		charts, ink = append(charts, sheet), ink[cells:]
	}
	return charts
}

// yoursSpelt spells out the first symbols of a picture, with a stroke between its rows.
func yoursSpelt(c figure.Context, boxes *table.Table) string {
	const most = 60
	var symbols []string
	rows := boxes.Numbers("row")
	for i, prediction := range boxes.Texts("prediction") {
		if i == most {
			symbols = append(symbols, "…")
			break
		}
		if i > 0 && rows[i] != rows[i-1] {
			symbols = append(symbols, "/")
		}
		symbols = append(symbols, c.Class(prediction))
	}
	return strings.Join(symbols, " ")
}
