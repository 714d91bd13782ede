package chart

import (
	"math"
	"strings"
	"unicode/utf8"

	"example.com/polylab/ui/html"
)

// Sizes of text, in pixels.
const (
	fontSize     = 13.0
	smallestFont = 10.0
	lineHeight   = 17.0
)

// bold is how much wider a title is than plain text.
const bold = 1.12

// textWidth estimates, a little generously, the width of a line.
func textWidth(s string) float64 { return float64(utf8.RuneCountInString(s)) * fontSize * 0.56 }

// longestWord returns the width of the widest part of a text that has no space to break at.
func longestWord(s string) (width float64) {
	for word := range strings.SplitSeq(s, " ") {
		width = max(width, textWidth(word))
	}
	return width
}

// clip shortens a text to a width.
func clip(s string, width float64) string {
	if most := max(int(width/textWidth("n")), 2); utf8.RuneCountInString(s) > most {
		return string([]rune(s)[:most-1]) + "…"
	}
	return s
}

// wrap breaks a text at spaces, and inside words that are too long, into lines of at most a width.
func wrap(s string, width float64) (lines []string) {
	most := max(int(width/textWidth("n")+1e-6), 4)
	for rest := []rune(s); len(rest) > 0; {
		end := min(most, len(rest))
		for i := end; i > 0 && end < len(rest); i-- {
			if rest[i] == ' ' {
				end = i
				break
			}
		}
		lines = append(lines, string(rest[:end]))
		rest = []rune(strings.TrimLeft(string(rest[end:]), " "))
	}
	return lines
}

// squeeze is like wrap, but makes the text smaller before it breaks a word. It returns the font's size too.
func squeeze(s string, width float64) (lines []string, size html.Attr) {
	if longestWord(s) <= width {
		return wrap(s, width), html.Attr{}
	}
	font := max(math.Floor(10*fontSize*width/longestWord(s))/10, smallestFont)
	return wrap(s, width*fontSize/font), html.A("font-size", font)
}

// box is the place that something takes.
type box struct{ left, top, right, bottom float64 }

func (b box) overlaps(other box) bool {
	return b.left < other.right && other.left < b.right && b.top < other.bottom && other.top < b.bottom
}
