package sheet

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/polylab/internal/twofold"
)

// Mark is the character before a number's decimals.
type Mark byte

// The decimal marks. With Unknown, a Reader works it out from the file.
const (
	Unknown Mark = 0
	Point   Mark = '.'
	Comma   Mark = ','
)

// MarkNamed returns the mark called "point" or "comma", and otherwise Unknown.
func MarkNamed(name string) Mark { return map[string]Mark{"point": Point, "comma": Comma}[name] }

// Missing reports whether a cell is empty or says that it has no value.
func Missing(cell string) bool {
	if cell == "" {
		return true
	}
	if isDigit(cell[0]) || len(cell) > 8 {
		return false
	}
	switch strings.ToLower(cell) {
	case "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "none", "missing", "?", ".", "-", "--", "–", "—":
		return true
	}
	return false
}

// spelling is a number taken apart, before its decimal mark is known.
type spelling struct {
	negative bool
	body     string // digits, marks and group separators
	exponent string // with its sign, without the e
	unit     string // such as "$", "%" or "kg"
}

// spell takes a cell apart. It knows signs in front and behind, negatives in
// brackets, exponents, currency signs and units.
func spell(cell string) (s spelling, ok bool) {
	cell = strings.Map(plainRune, cell)
	if len(cell) > 2 && cell[0] == '(' && cell[len(cell)-1] == ')' {
		cell = "-" + cell[1:len(cell)-1]
	}
	cell, signed := s.cutSign(cell)
	if r, size := utf8.DecodeRuneInString(cell); unicode.Is(unicode.Sc, r) {
		s.unit, cell = cell[:size], strings.TrimSpace(cell[size:])
		if !signed {
			cell, signed = s.cutSign(cell)
		}
	}
	end := 0
	for end < len(cell) && (isDigit(cell[end]) || cell[end] == '.' || cell[end] == ',' ||
		end > 0 && (cell[end] == ' ' || cell[end] == '\'' || cell[end] == '_') && end+1 < len(cell) && isDigit(cell[end+1])) {
		end++
	}
	s.body, cell = cell[:end], cell[end:]
	if len(cell) > 1 && strings.IndexByte("eEdD", cell[0]) >= 0 {
		if _, err := strconv.ParseInt(cell[1:], 10, 16); err == nil {
			s.exponent, cell = cell[1:], ""
		}
	}
	if cell == "-" && !signed {
		s.negative, cell = true, ""
	}
	cell = strings.TrimSpace(cell)
	s.unit += cell
	return s, digitCount(s.body) > 0 && isUnit(cell)
}

func (s *spelling) cutSign(cell string) (rest string, signed bool) {
	if cell == "" || cell[0] != '-' && cell[0] != '+' {
		return cell, false
	}
	s.negative = cell[0] == '-'
	return strings.TrimLeft(cell[1:], " "), true
}

// plainRune maps typographic forms of digits, signs and spaces to ASCII.
func plainRune(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
		return r
	case r >= '！' && r <= '～':
		return r - '！' + '!'
	case r == '−' || r == '–':
		return '-'
	case r == '’':
		return '\''
	case unicode.IsSpace(r):
		return ' '
	}
	return r
}

// isUnit reports whether what follows a number can be its unit.
func isUnit(s string) bool {
	return len(s) <= 12 && !strings.ContainsFunc(s, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.Is(unicode.Sc, r) && !strings.ContainsRune("%‰°/²³", r)
	})
}

// fits reports whether the body is a number when mark is its decimal mark.
func (s spelling) fits(mark Mark) bool {
	whole, decimals, _ := strings.Cut(s.body, string(rune(mark)))
	if digitCount(decimals) != len(decimals) {
		return false
	}
	if digitCount(whole) == len(whole) {
		return true
	}
	// Groups are of three digits, or of two before the last as in 12,34,567.
	first := strings.IndexAny(whole, ".,' _")
	if first < 1 || first > 3 || whole[0] == '0' || s.exponent != "" {
		return false
	}
	groups := strings.Split(whole[first+1:], whole[first:first+1])
	for i, group := range groups {
		indian := len(group) == 2 && i < len(groups)-1 && whole[first] == ',' && first < 3
		if digitCount(group) != len(group) || len(group) != 3 && !indian {
			return false
		}
	}
	return true
}

// mark returns the only decimal mark that fits. It returns Unknown if both
// do, as for 12 or 1,234, and false if neither does.
func (s spelling) mark() (Mark, bool) {
	switch point, comma := s.fits(Point), s.fits(Comma); {
	case point == comma:
		return Unknown, point
	case point:
		return Point, true
	}
	return Comma, true
}

// plain returns the number as Go writes it, given a mark that fits.
func (s spelling) plain(mark Mark) string {
	text := strings.Map(func(r rune) rune {
		switch {
		case r == rune(mark):
			return '.'
		case r < '0' || r > '9':
			return -1
		}
		return r
	}, s.body)
	if s.exponent != "" {
		text += "e" + s.exponent
	}
	if s.negative {
		return "-" + text
	}
	return text
}

func isDigit(c byte) bool { return c-'0' <= 9 }

func isNumber(cell string) bool {
	if _, ok := smallInteger(cell); ok {
		return true
	}
	if _, _, ok := plainDecimal(cell); ok {
		return true
	}
	s, ok := spell(cell)
	if ok {
		_, ok = s.mark()
	}
	return ok
}

// smallInteger reads the commonest kind of cell quickly: up to 15 digits.
func smallInteger(cell string) (float64, bool) {
	n := int64(0)
	for i := range len(cell) {
		if !isDigit(cell[i]) {
			return 0, false
		}
		n = n*10 + int64(cell[i]-'0')
	}
	return float64(n), cell != "" && len(cell) <= 15
}

// plainDecimal reads the next commonest quickly: a number like 0.25, 0,25 or
// 2.5e-1, whose one mark cannot stand between thousands.
func plainDecimal(cell string) (x float64, mark Mark, ok bool) {
	first := 0
	if strings.HasPrefix(cell, "-") {
		first++
	}
	at := skipDigits(cell, first)
	if at == first || at == len(cell) || cell[at] != '.' && cell[at] != ',' {
		return 0, 0, false
	}
	mark = Mark(cell[at])
	end := skipDigits(cell, at+1)
	if doubtful := end == len(cell) && end-at == 4 && at-first <= 3 && cell[first] != '0'; doubtful || len(cell)-end > 4 {
		return 0, 0, false
	}
	if mark == Comma {
		cell = cell[:at] + "." + cell[at+1:]
	}
	x, err := strconv.ParseFloat(cell, 64)
	size := math.Abs(x)
	return x, mark, err == nil && !strings.Contains(cell[end:], "_") && (size == 0 || size <= MaxSize && size >= 1/MaxSize)
}

func skipDigits(text string, at int) int {
	for at < len(text) && isDigit(text[at]) {
		at++
	}
	return at
}

// precise returns a number in plain form to about 32 digits, given the nearest
// float64, which is 0 or between 1e-100 and 1e100 in size.
func precise(plain string, nearest float64) twofold.Float {
	if nearest == 0 {
		return twofold.Float{}
	}
	body, exponent, _ := strings.Cut(strings.TrimPrefix(plain, "-"), "e")
	power, _ := strconv.Atoi(exponent)
	ten := twofold.Of(10)
	var value twofold.Float
	decimals := false
	for i := range len(body) {
		switch digit := float64(body[i] - '0'); {
		case body[i] == '.':
			decimals = true
			continue
		case value.Hi < 1e14:
			value.Hi = value.Hi*10 + digit
		case value.Hi < 1e36:
			value = value.Mul(ten).Add(twofold.Of(digit))
		default:
			power++
		}
		if decimals {
			power--
		}
	}
	scale := twofold.Of(1)
	for n, square := max(power, -power), ten; n > 0; n, square = n/2, square.Mul(square) {
		if n%2 == 1 {
			scale = scale.Mul(square)
		}
	}
	if nearest < 0 {
		value = value.Neg()
	}
	if power < 0 {
		return value.Div(scale)
	}
	return value.Mul(scale)
}

// Whole returns the whole number that a cell spells without doubt, such as
// 7, 7.0, 7,00 or 7e0. Three zeros are taken for decimals.
func Whole(cell string) (n int, ok bool) {
	s, spelt := spell(cell)
	mark, fits := s.mark()
	if !spelt || !fits || s.unit != "" || strings.Contains(s.body, "_") {
		return 0, false
	}
	if mark == Unknown {
		mark = Point
		if strings.Contains(s.body, ",") {
			mark = Comma
		}
	}
	x, _ := strconv.ParseFloat(s.plain(mark), 64)
	return int(x), math.Abs(x) < 1e9 && x == math.Trunc(x)
}
