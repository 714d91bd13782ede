package kernel

// QuadraticTerms returns the number of monomials of degree 1 and 2 in k variables.
func QuadraticTerms(k int) int { return k * (k + 3) / 2 }

// Overhang is the spare capacity that some kernels need after their arguments.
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

// QuadraticSlopes differentiates polynomials in k variables, given by rows of
// coefficients for the terms of [Quadratic]. The gradient of each is an affine
// map S[0] + Σ z[a]·S[1+a], and its k+1 rows S of k elements go to slopes.
func QuadraticSlopes(slopes, coefficients []float32, k int) {
	for len(coefficients) > 0 {
		n := copy(slopes[:k], coefficients)
		square := slopes[k : (k+1)*k]
		for a := range k {
			for b, c := range coefficients[n : n+a+1] {
				square[a*k+b], square[b*k+a] = c, c
			}
			square[a*k+a] *= 2
			n += a + 1
		}
		slopes, coefficients = slopes[(k+1)*k:], coefficients[n:]
	}
}

// QuadraticGradient applies to each row of Z its own map from
// [QuadraticSlopes], and writes the results one after another in dz. Both slices
// need [Overhang]. It is fast for 4 and for 32 variables.
func QuadraticGradient(dz, slopes []float32, z Matrix[float32]) {
	k := z.Cols
	dz, slopes = dz[:z.Rows*k+Overhang], slopes[:z.Rows*(k+1)*k+Overhang]
	if vectorized && (k == 4 || k == 32) {
		unrolled := gradientOf4
		if k == 32 {
			unrolled = gradientOf32
		}
		unrolled(z.Rows, dz, slopes, z.stored().Data, 4*z.Stride)
		return
	}
	for i := range z.Rows {
		out, s := dz[i*k:][:k], slopes[i*(k+1)*k:]
		copy(out, s)
		for a, u := range z.Row(i) {
			Axpy(u, s[(1+a)*k:][:k], out)
		}
	}
}
