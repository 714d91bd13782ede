package sheet

import (
	"math"
	"strconv"
	"strings"
	"time"

	"example.com/polylab/internal/lazy"
)

// Date is a cell's days since 1970, read in each order. A reading that is no date is NaN.
// They are equal where the spelling leaves no doubt.
type Date struct{ DayFirst, MonthFirst float64 }

// Valid reports whether the cell is a date in some order.
func (d Date) Valid() bool { return !math.IsNaN(d.DayFirst) || !math.IsNaN(d.MonthFirst) }

const secondsInDay = 24 * 60 * 60

var (
	timeOfDay = lazy.Regexp(`(?i)(?:T|,? +)(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)? ?(?:Z|UTC|([+-]\d\d):?(\d\d)?)?$`)
	yearFirst = lazy.Regexp(`^(\d{4})(?:[-/.](\d\d?)[-/.](\d\d?)|[-/](\d\d))$`)
	yearLast  = lazy.Regexp(`^(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)$`)
	dayNamed  = lazy.Regexp(`^(?:(\d\d?)(?:st|nd|rd|th|\.)?[-/ ](?:de )?)?(\pL{3,})\.?,?[-/ ](?:de )?(\d{4}|\d\d)$`)
	namedDay  = lazy.Regexp(`^(\pL{3,})\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})$`)
)

var monthNames = strings.Fields(`january february march april may june july august september october november december
	enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre`)

// ReadDate reads a date, which may have a time of day.
func ReadDate(cell string) Date {
	cell, hours := cutTime(cell)
	same := func(days float64) Date { return Date{days + hours/24, days + hours/24} }
	if m := yearFirst().FindStringSubmatch(cell); m != nil {
		return same(daysOf(m[1], integer(m[2]+m[4]), m[3]))
	}
	if m := yearLast().FindStringSubmatch(cell); m != nil {
		return Date{daysOf(m[3], integer(m[2]), m[1]) + hours/24, daysOf(m[3], integer(m[1]), m[2]) + hours/24}
	}
	// Mar-24 could be a day or a year.
	if m := dayNamed().FindStringSubmatch(cell); m != nil && (m[1] != "" || len(m[3]) == 4) {
		return same(daysOf(m[3], monthNamed(m[2]), m[1]))
	}
	if m := namedDay().FindStringSubmatch(cell); m != nil {
		return same(daysOf(m[3], monthNamed(m[1]), m[2]))
	}
	return same(math.NaN())
}

// cutTime takes the time of day off a date, and returns it as hours in UTC.
func cutTime(cell string) (date string, hours float64) {
	if !strings.Contains(cell, ":") {
		return cell, 0
	}
	m := timeOfDay().FindStringSubmatch(cell)
	if m == nil || integer(m[1]) > 24 || integer(m[2]) > 59 {
		return cell, 0
	}
	hour, zoneMinutes := integer(m[1]), integer(m[6])
	switch strings.ToLower(m[4]) {
	case "am":
		hour %= 12
	case "pm":
		hour = hour%12 + 12
	}
	if strings.HasPrefix(m[5], "-") {
		zoneMinutes = -zoneMinutes
	}
	seconds, _ := strconv.ParseFloat(m[3], 64)
	return strings.TrimSuffix(cell, m[0]), float64(hour-integer(m[5])) + float64(integer(m[2])-zoneMinutes)/60 + seconds/3600
}

// integer is 0 for a part that is absent.
func integer(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// monthNamed counts from 1, and is 0 for a word that starts no month's name.
func monthNamed(word string) int {
	word = strings.ToLower(word)
	for i, name := range monthNames {
		if strings.HasPrefix(name, word) {
			return i%12 + 1
		}
	}
	return 0
}

// daysOf takes a year of two digits to lie from 1969 to 2068, and no day to be the first.
func daysOf(year string, month int, day string) float64 {
	y, d := integer(year), integer(day)
	if len(year) == 2 {
		y = 1969 + (y+31)%100
	}
	if day == "" {
		d = 1
	}
	date := time.Date(y, time.Month(month), d, 0, 0, 0, 0, time.UTC)
	if int(date.Month()) != month || date.Day() != d {
		return math.NaN()
	}
	return float64(date.Unix() / secondsInDay)
}

// SpellDate writes days since 1970 with the year first.
func SpellDate(days float64) string {
	date := time.Unix(int64(math.Round(days*secondsInDay)), 0).UTC()
	return strings.TrimSuffix(date.Format(time.DateTime), " 00:00:00")
}

// HoldsDates reports whether most of the first values in column c are dates.
func (r *Reader) HoldsDates(c int) bool {
	const enough = 50
	dates, values := 0, 0
	for _, row := range r.Head {
		if Missing(row.Cells[c]) || values == enough {
			continue
		}
		values++
		if ReadDate(row.Cells[c]).Valid() {
			dates++
		}
	}
	return 3*dates > 2*values
}
