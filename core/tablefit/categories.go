package tablefit

import (
	"strings"
	"unicode"

	"example.com/polylab/core/input/sheet"
)

// mostLevels is the number of different texts past which a column is of names or notes, and not of categories.
const mostLevels = 100

// categories is a column of text with few different values. Letter case and spacing do not tell them apart.
type categories struct {
	names []string
	// ofRow counts each row's from 1, with 0 for none.
	ofRow []uint8
	index map[string]uint8
	// many says that there are too many, so that none is kept.
	many bool
}

func (l *categories) count() int { return len(l.names) }

func levelKey(name string) string {
	if strings.ContainsFunc(name, unicode.IsSpace) {
		name = strings.Join(strings.Fields(name), " ")
	}
	return strings.ToLower(name)
}

func (l *categories) add(cell string) {
	if l.many {
		return
	}
	key := levelKey(cell)
	if sheet.Missing(cell) && key != "none" { // which is an answer, as in "garage: none"
		l.ofRow = append(l.ofRow, 0)
		return
	}
	if l.index[key] == 0 {
		if l.count() == mostLevels {
			*l = categories{many: true}
			return
		}
		if l.index == nil {
			l.index = map[string]uint8{}
		}
		l.names = append(l.names, strings.Clone(cell))
		l.index[strings.Clone(key)] = uint8(l.count())
	}
	l.ofRow = append(l.ofRow, l.index[key])
}

// name returns that of a row's level, which is "" for none.
func (l *categories) name(level uint8) string {
	if level == 0 {
		return ""
	}
	return l.names[level-1]
}

// sizes counts the rows of each level, after those of none.
func (l *categories) sizes() []int {
	sizes := make([]int, l.count()+1)
	for _, level := range l.ofRow {
		sizes[level]++
	}
	return sizes
}

func (l *categories) filled() int { return len(l.ofRow) - l.sizes()[0] }

// repeat reports whether the texts recur as categories do, and names do not.
func (l *categories) repeat() bool {
	sizes, alone := l.sizes(), 0
	for _, size := range sizes[1:] {
		if size == 1 {
			alone++
		}
	}
	return l.count()+min(sizes[0], 1) >= 2 && 2*alone <= l.filled() && 3*l.count() <= 2*l.filled()
}
