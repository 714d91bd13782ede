package sheet

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"example.com/polylab/core/input/userfile"
	"example.com/polylab/internal/fault"
)

// Limits on a text file.
const (
	maxLineBytes = 4 << 20
	maxLines     = 5_000_000 // empty ones included
)

// Text follows and removes the byte-order mark of r, if it has one.
func Text(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// decode reads the bytes of a line that are not UTF-8 as Windows-1252, which is Excel's plain CSV.
func decode(line string) (string, error) {
	if utf8.ValidString(line) { // only for speed: decoding every line doubles the time to read images
		return line, nil
	}
	stray := runes.Predicate(func(r rune) bool { return r == utf8.RuneError })
	line, _, err := transform.String(runes.If(stray, charmap.Windows1252.NewDecoder(), nil), line)
	return line, err
}

// Lines reads a text line by line, whether lines end in LF, CR LF or CR.
type Lines struct {
	// Number counts the lines read so far.
	Number  int
	scanner *bufio.Scanner
}

// NewLines starts reading r.
func NewLines(r io.Reader) *Lines {
	scanner := bufio.NewScanner(Text(r))
	scanner.Buffer(make([]byte, 64<<10), maxLineBytes)
	scanner.Split(cutLine)
	return &Lines{scanner: scanner}
}

// Next returns the next line in UTF-8 without its ending, or io.EOF.
func (l *Lines) Next() (string, error) {
	more := l.scanner.Scan()
	switch err := l.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return "", fault.Errorf("line %d is longer than the limit of %d MB", l.Number+1, maxLineBytes>>20)
	case err != nil:
		return "", err
	case !more:
		return "", io.EOF
	}
	l.Number++
	line := l.scanner.Text()
	if l.Number > maxLines {
		return "", fault.Errorf("the file has more lines than the limit of %d", maxLines)
	}
	if strings.IndexByte(line, 0) >= 0 {
		return "", fault.Errorf("line %d is not text; save the file as CSV in UTF-8", l.Number)
	}
	return decode(line)
}

// CountLines counts the lines of at least lineBytes, stopping at most+1.
// Counting first refuses a file past a limit before any work, and saves the
// copies of a slice that grows.
func CountLines(f userfile.File, lineBytes, most int) (count int, err error) {
	err = f.Read(func(r *bufio.Reader) error {
		for lines := NewLines(r); count <= most; {
			line, err := lines.Next()
			if errors.Is(err, io.EOF) {
				break
			} else if err != nil {
				return err
			}
			if len(line) >= lineBytes {
				count++
			}
		}
		return nil
	})
	return count, err
}

// cutLine is a bufio.SplitFunc. It looks through a window at a time, so that a
// file with only one kind of ending is not searched to its end for the other.
func cutLine(data []byte, atEOF bool) (advance int, line []byte, err error) {
	const window = 256
	for from := 0; from < len(data); from += window {
		part := data[from:min(from+window, len(data))]
		lf, cr := bytes.IndexByte(part, '\n'), bytes.IndexByte(part, '\r')
		switch end := from + cr; {
		case lf >= 0 && (cr < 0 || lf < cr):
			return from + lf + 1, data[:from+lf], nil
		case cr < 0:
		case end+1 == len(data) && !atEOF:
			return 0, nil, nil
		case end+1 < len(data) && data[end+1] == '\n':
			return end + 2, data[:end], nil
		default:
			return end + 1, data[:end], nil
		}
	}
	if atEOF && len(data) > 0 {
		return len(data), data, nil
	}
	return 0, nil, nil
}
