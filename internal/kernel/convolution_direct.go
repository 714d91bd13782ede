package kernel

import "sync"

// direct convolves a map of one channel, as the product of its patches with
// the filters.
type direct struct {
	side, out  int
	w, wT      Matrix[float32] // taps × out, and its transpose widened to whole blocks
	patches    gather          // pixels × taps, from the padded map
	patchesT   gather
	pixels     gather // pixels × out
	workspaces sync.Pool
}

type directWorkspace struct {
	padded   []float32 // its margin stays zero
	dPadded  []float32
	dPatches []float32
}

func newDirect(side, out int) *direct {
	wide := side + 2*margin
	corners, window := grid(side, side, wide), grid(FilterSide, FilterSide, wide)
	d := &direct{
		side: side, out: out,
		w: New[float32](taps, out), wT: New[float32](out, roundUp(taps, channelBlock)),
		patches:  newGather(corners, window),
		patchesT: newGather(window, corners),
		pixels:   newGather(every(out, side*side), every(1, out)),
	}
	d.workspaces.New = func() any {
		return &directWorkspace{make([]float32, wide*wide), make([]float32, wide*wide), make([]float32, side*side*d.wT.Cols)}
	}
	return d
}

// inside returns the part of a padded map that is not margin.
func (d *direct) inside(padded []float32) Matrix[float32] {
	wide := d.side + 2*margin
	return View(wide, wide, padded).Slice(margin, margin+d.side, margin, margin+d.side)
}

func (d *direct) SetWeights(w []float32) {
	copy(d.w.Data, w)
	Copy(d.wT.Slice(0, d.out, 0, taps), d.w.T())
}

func (d *direct) Forward(z, x []float32) {
	s := d.workspaces.Get().(*directWorkspace)
	defer d.workspaces.Put(s)
	Copy(d.inside(s.padded), View(d.side, d.side, x))
	d.patches.product(z, s.padded, d.w.Data, d.out, false)
}

func (d *direct) Backward(dx, tally, x, dz []float32) {
	s := d.workspaces.Get().(*directWorkspace)
	defer d.workspaces.Put(s)
	if tally != nil {
		Copy(d.inside(s.padded), View(d.side, d.side, x))
		d.patchesT.product(tally, s.padded, dz, d.out, true)
	}
	if dx != nil {
		d.pixels.product(s.dPatches, dz, d.wT.Data, d.wT.Cols, false)
		d.addPatches(s.dPadded, s.dPatches)
		Copy(View(d.side, d.side, dx), d.inside(s.dPadded))
	}
}

// addPatches sets a padded map to the sum of its overlapping patches.
func (d *direct) addPatches(padded, patches []float32) {
	clear(padded)
	wide := d.side + 2*margin
	for i, corner := range d.patches.rows {
		for u := range FilterSide {
			to := (*[FilterSide]float32)(padded[int(corner)+u*wide:])
			from := (*[FilterSide]float32)(patches[i*d.wT.Cols+u*FilterSide:])
			to[0], to[1], to[2], to[3], to[4] = to[0]+from[0], to[1]+from[1], to[2]+from[2], to[3]+from[3], to[4]+from[4]
		}
	}
}

func (d *direct) NewTally() []float32 { return make([]float32, len(d.patchesT.rows)*d.out) }

func (d *direct) WeightGradient(dw, tally []float32) { copy(dw, tally[:taps*d.out]) }
