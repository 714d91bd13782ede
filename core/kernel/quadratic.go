package kernel

// QuadraticTerms returns the number of monomials of degree 1 and 2 in k variables.
func QuadraticTerms(k int) int { return k * (k + 3) / 2 }

// Overhang is the spare capacity that [Quadratic] needs after its arguments.
const Overhang = 8

// Quadratic sets each row of terms to the monomials of the same row z of Z: the
// z[a], then the z[a]·z[b] for b ≤ a, by rows. The rows of terms lie one after
// another. It may read past Z, and write past terms, by [Overhang] elements.
// It is fast for 4 and for 32 variables.
func Quadratic(terms []float32, z Matrix[float32]) {
	width := QuadraticTerms(z.Cols)
	terms = terms[:z.Rows*width+Overhang]
	if vectorized && z.Rows > 0 && (z.Cols == 4 || z.Cols == 32) {
		unrolled := quadraticOf4
		if z.Cols == 32 {
			unrolled = quadraticOf32
		}
		unrolled(z.Rows, terms, z.Data[:(z.Rows-1)*z.Stride+z.Cols+Overhang], 4*z.Stride)
		return
	}
	for i := range z.Rows {
		row, out := z.Row(i), terms[i*width:]
		n := copy(out, row)
		for a, u := range row {
			for _, v := range row[:a+1] {
				out[n] = u * v
				n++
			}
		}
	}
}

// QuadraticGradient sets dZ to the gradient with respect to Z of a function
// whose gradient with respect to the terms of [Quadratic] is dTerms.
func QuadraticGradient(dz Matrix[float32], dTerms []float32, z Matrix[float32]) {
	for i := range z.Rows {
		row, out, d := z.Row(i), dz.Row(i), dTerms[i*QuadraticTerms(z.Cols):]
		d = d[copy(out, d):]
		for a, u := range row {
			var sum float32
			run, row, out := d[:a+1], row[:a+1], out[:a+1]
			for b, g := range run {
				sum += g * row[b]
				out[b] += g * u
			}
			out[a] += sum
			d = d[a+1:]
		}
	}
}
