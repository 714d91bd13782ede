package tablefit

import (
	"strings"
	"unicode"
)

// label is what the search for totals keeps of the text in a row.
type label struct {
	column int16 // the first with text, from 1, or 0 if there is none
	start  [2]byte
	// names is the statistic that the text names, and whole says that it has no other words.
	names statistic
	whole bool
}

// statisticNames only support what a row's values say: any label, or none, can head a total.
var statisticNames = func() map[string]statistic {
	names := map[string]statistic{}
	for s, words := range map[statistic]string{
		sum:           "total totals subtotal subtotals sum totales totale totaal totalt suma soma somme somma summe gesamt gesamtergebnis",
		mean:          "mean average avg media média promedio moyenne mittelwert durchschnitt gemiddelde",
		median:        "median mediana médiane",
		deviation:     "sd std stdev stddev deviation dev desviación standardabweichung écart",
		variance:      "variance varianza varianz",
		standardError: "se sem stderr",
		minimum:       "min minimum mín mínimo",
		maximum:       "max maximum máx máximo",
		extent:        "range",
		count:         "count n recuento anzahl",
	} {
		for word := range strings.FieldsSeq(words) {
			names[word] = s
		}
	}
	return names
}()

// add takes in the text of cell i.
func (l *label) add(i int, text string) {
	first := l.column == 0
	if first {
		l.column = int16(i + 1)
		if text[0] > '9' { // all numbers and dates start alike
			copy(l.start[:], text)
		}
	}
	if l.names != none || len(text) > 60 || i > int(l.column)+2 {
		return
	}
	whole := first
	between := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), between) {
		named := statisticNames[word]
		if named != none {
			l.names = named
		} else if word != "grand" && word != "standard" && word != "st" {
			whole = false
		}
	}
	if !whole && l.names.isCommonName() {
		l.names = none
	}
	l.whole = whole && l.names != none
}

// form holds what the labels of most rows have in common, if anything.
type form struct {
	usual         label
	placed, alike bool // most are in the same column; most also start alike
}

func formOf(labels []label) (f form) {
	columns, starts := map[int16]int{}, map[label]int{}
	for _, row := range evenly(len(labels)) {
		l := label{column: labels[row].column, start: labels[row].start}
		columns[l.column]++
		starts[l]++
	}
	most := min(len(labels), sampleSize) / 2
	for column, n := range columns {
		if n > most {
			f.usual.column, f.placed = column, true
		}
	}
	for l, n := range starts {
		if n > most {
			f.usual, f.alike = l, true
		}
	}
	return f
}

// evidence returns the bits by which a label's place and start say that its row is not like the others.
func (f form) evidence(l label) float64 {
	switch {
	case f.placed && l.column != f.usual.column:
		return 8
	case f.alike && l.start != f.usual.start:
		return 6
	case f.alike && l.column > 0 && l.start[0] != 0 && l.names == none:
		return -2
	}
	return 0
}

// sampleSize is how many rows it takes to tell what is usual in a table.
const sampleSize = 1024

// evenly returns up to sampleSize of n rows.
func evenly(n int) []int {
	rows := make([]int, min(n, sampleSize))
	for i := range rows {
		rows[i] = int(int64(i) * int64(n) / int64(len(rows)))
	}
	return rows
}
