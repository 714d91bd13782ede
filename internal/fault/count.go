package fault

import (
	"strconv"
	"strings"
)

// Count spells a whole number that may be huge, for a message: 50000,
// 75,394,027,566 or 3.2×10^57. Groups start at a million, where the commas
// cannot be taken for a decimal mark.
func Count(n float64) string {
	if mantissa, exponent, ok := strings.Cut(strconv.FormatFloat(n, 'e', 1, 64), "e+"); ok && n >= 1e15 {
		return mantissa + "×10^" + exponent
	}
	digits := strconv.FormatFloat(n, 'f', 0, 64)
	for i := len(digits) - 3; i > 0 && 1e6 <= n && n < 1e15; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
