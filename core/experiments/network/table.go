package network

import (
	"slices"

	"example.com/polylab/core/experiments/network/sandbox"
	"example.com/polylab/core/input/sheet"
	"example.com/polylab/core/input/userfile"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/seeded"
	"example.com/polylab/core/tablefit"
)

// tableData takes two columns of the visitor's table, each scaled to fill the
// square. Of the places that its rows take, a quarter are for the test, so that no repeat is on both sides.
func tableData(v link.Values, lib *lab.Library) (data, error) {
	given, err := lib.First(link.LocalFiles)
	if err != nil {
		return data{}, err
	}
	file := userfile.File{Name: given.Name, Size: given.Size, Open: given.Open}
	t, err := lab.Remember(lib, "network/table", "", []string{link.LocalFiles}, func() (*tablefit.Table, error) {
		return tablefit.Read(file, sheet.Unknown)
	})
	if err != nil {
		return data{}, file.Blame(err)
	}
	scatter, err := t.Scatter(v.Texts("columns"), v.Text("target"), sandbox.MostClasses)
	d := data{classes: len(scatter.Classes), names: scatter.Classes, columns: columnsTable.New()}
	for _, c := range scatter.Columns {
		d.columns.Add(c.Name, c.Key, c.Role)
	}
	if err != nil {
		return d, file.Blame(err)
	}
	x1, x2, labels := scaled(scatter.X1), scaled(scatter.X2), scatter.Target
	if d.classes == 0 {
		labels = scaled(labels)
	}
	rows := seeded.New(v.Int("seed"), trainStream).Perm(len(labels))
	forTest := map[[2]float64]bool{}
	for _, row := range rows[:min(len(rows), mostPoints*4/3)] {
		p, place := sandbox.Point{X1: x1[row], X2: x2[row], Label: labels[row]}, [2]float64{x1[row], x2[row]}
		if _, seen := forTest[place]; !seen {
			forTest[place] = len(forTest)%4 == 3
		}
		if forTest[place] {
			d.test = append(d.test, p)
		} else {
			d.train = append(d.train, p)
		}
	}
	return d, nil
}

// scaled maps the range of x to [−0.9, 0.9], or a constant to 0.
func scaled(x []float64) []float64 {
	low, high := slices.Min(x), slices.Max(x)
	y := make([]float64, len(x))
	for i := 0; low < high && i < len(x); i++ {
		y[i] = 1.8*(x[i]-low)/(high-low) - 0.9
	}
	return y
}
