// Package winograd holds the matrices of Winograd's F(2, 5), which correlates
// six inputs d with five taps g as Aᵀ·(G·g ⊙ Bᵀ·d). It evaluates polynomials at
// 0, 1, −1, 2, −2 and ∞. The kernels and their generator both read them.
package winograd

// Points is the number of points of evaluation.
const Points = 6

// Filter is G.
var Filter = [Points][5]float32{
	{1. / 4, 0, 0, 0, 0},
	{-1. / 6, -1. / 6, -1. / 6, -1. / 6, -1. / 6},
	{-1. / 6, 1. / 6, -1. / 6, 1. / 6, -1. / 6},
	{1. / 24, 2. / 24, 4. / 24, 8. / 24, 16. / 24},
	{1. / 24, -2. / 24, 4. / 24, -8. / 24, 16. / 24},
	{0, 0, 0, 0, 1},
}

var (
	input = [][Points]float32{
		{4, 0, -5, 0, 1, 0},
		{0, -4, -4, 1, 1, 0},
		{0, 4, -4, -1, 1, 0},
		{0, -2, -1, 2, 1, 0},
		{0, 2, -1, -2, 1, 0},
		{0, 4, 0, -5, 0, 1},
	}
	output = [][Points]float32{
		{1, 1, 1, 1, 1, 0},
		{0, 1, -1, 2, -2, 1},
	}
)

// Transform is one of the matrices that are applied to maps.
type Transform int

// The transforms, and their transposes for the backward pass.
const (
	Input      Transform = iota // Bᵀ
	InputBack                   // B
	Output                      // Aᵀ
	OutputBack                  // A
)

// Shape returns the numbers of rows and columns.
func (t Transform) Shape() (rows, cols int) {
	switch t {
	case Output:
		return len(output), Points
	case OutputBack:
		return Points, len(output)
	}
	return Points, Points
}

// At returns element (i, j).
func (t Transform) At(i, j int) float32 {
	switch t {
	case Input:
		return input[i][j]
	case InputBack:
		return input[j][i]
	case Output:
		return output[i][j]
	}
	return output[j][i]
}

// Adds reports whether the result is added to its destination, because the
// tiles there overlap.
func (t Transform) Adds() bool { return t == InputBack }
