package chapters

import "strings"

// prettyMonomial sets a name such as x1^2*x3 as x₁²x₃.
func prettyMonomial(name string) string {
	subscripts, superscripts := []rune("₀₁₂₃₄₅₆₇₈₉"), []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")
	digits := []rune("0123456789")
	return strings.Map(func(r rune) rune {
		switch {
		case r >= '0' && r <= '9':
			return digits[r-'0']
		case r == '^':
			digits = superscripts
			return -1
		case r == '*':
			return -1
		}
		digits = subscripts
		return r
	}, strings.TrimSuffix(name, "^1"))
}
