package tablefit

import (
	"strings"

	"example.com/polylab/core/input/sheet"
)

// mostLevels is the number of different texts past which a column is of names or notes, and not of categories.
const mostLevels = 100

// categories is a column of text with few different values. Letter case does not tell them apart.
type categories struct {
	names []string
	// ofRow counts each row's from 1, with 0 for none.
	ofRow []uint8
	index map[string]uint8
	// many says that there are too many, so that none is kept.
	many bool
}

func (l *categories) count() int { return len(l.names) }

func (l *categories) add(cell string) {
	if l.many {
		return
	}
	if sheet.Missing(cell) {
		l.ofRow = append(l.ofRow, 0)
		return
	}
	key := strings.ToLower(cell)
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
