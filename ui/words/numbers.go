package words

import (
	"cmp"
	"math"
	"strconv"
	"strings"
)

// NoNumber stands for a value that is not finite.
const NoNumber = "–"

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// Count spells a whole number. From five digits on they are grouped by
// narrow spaces, which mean the same in every language.
func Count(n int) string {
	digits, sign := strconv.Itoa(n), ""
	if n < 0 {
		digits, sign = digits[1:], "−"
	}
	if len(digits) > 4 {
		for i := len(digits) - 3; i > 0; i -= 3 {
			digits = digits[:i] + "\u202f" + digits[i:]
		}
	}
	return sign + digits
}

// Number spells x for reading: to three digits, or as 1.2×10⁻²⁷ if it is very small or large.
func Number(x float64) string {
	switch size := math.Abs(x); {
	case !finite(x):
		return NoNumber
	case x < 0:
		return "−" + Number(-x)
	case size == 0 || size >= 100 && size < 1e7:
		return Count(int(math.Round(x)))
	case size >= 1e-3 && size < 100:
		return strconv.FormatFloat(x, 'g', 3, 64)
	}
	return Power(math.Log10(x))
}

// Precise spells x to five digits, for a table.
func Precise(x float64) string {
	switch {
	case !finite(x):
		return NoNumber
	case x == math.Round(x) && math.Abs(x) < 1e15:
		return Count(int(x))
	}
	return strconv.FormatFloat(x, 'g', 5, 64)
}

// Power spells the number whose base-10 logarithm is given, however large.
func Power(log10 float64) string {
	if !finite(log10) {
		return NoNumber
	}
	exponent := math.Floor(log10)
	mantissa := math.Round(10*math.Pow(10, log10-exponent)) / 10
	if mantissa == 10 {
		mantissa, exponent = 1, exponent+1
	}
	power := "10" + Superscript(int(exponent))
	if mantissa == 1 {
		return power
	}
	return strconv.FormatFloat(mantissa, 'f', -1, 64) + "×" + power
}

// Superscript spells n as an exponent.
func Superscript(n int) string {
	return strings.Map(func(r rune) rune {
		if r == '-' {
			return '⁻'
		}
		return []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")[r-'0']
	}, strconv.Itoa(n))
}

// Fixed spells x with a given number of decimals.
func Fixed(x float64, decimals int) string {
	if !finite(x) {
		return NoNumber
	}
	text := strconv.FormatFloat(math.Abs(x), 'f', decimals, 64)
	if x < 0 && strings.ContainsAny(text, "123456789") {
		return "−" + text
	}
	return text
}

// Percent spells a fraction as a percentage with a given number of decimals.
func Percent(fraction float64, decimals int) string {
	if !finite(fraction) {
		return NoNumber
	}
	return Fixed(100*fraction, decimals) + "%"
}

// Megabytes spells a size.
func Megabytes(bytes int64) string { return Fixed(max(float64(bytes)/1e6, 0.1), 1) + "\u00a0MB" }

// Polynomial spells a sum of terms, each a coefficient times a name, which for the constant is empty. It leaves out zeros.
func Polynomial(coefficients []float64, names []string) string {
	var text string
	for i, c := range coefficients {
		switch {
		case c == 0:
			continue
		case text == "" && c < 0:
			text = "−"
		case c < 0:
			text += " −\u00a0"
		case text != "":
			text += " +\u00a0"
		}
		text += strings.TrimSuffix(Number(math.Abs(c))+"\u202f"+names[i], "\u202f")
	}
	return cmp.Or(text, "0")
}
