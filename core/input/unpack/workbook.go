package unpack

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"example.com/polylab/core/input/userfile"
	"example.com/polylab/internal/fault"
)

// Limits on a workbook, in bytes: unpacked, and as CSV.
const (
	maxWorkbook = 300_000_000
	maxCells    = 100_000_000
)

// maxTags is the most XML tags in the parts that the library holds as trees. A text takes four.
const maxTags = 1_600_000

var heldAsTree = regexp.MustCompile(`(?i)(sharedstrings|styles|workbook|theme\d*|types\])\.xml$|\.rels$`)

// tagCounter counts the XML tags that are written to it.
type tagCounter int

func (c *tagCounter) Write(p []byte) (int, error) {
	*c += tagCounter(bytes.Count(p, []byte("<")))
	return len(p), nil
}

func checkWorkbook(archive *zip.Reader) error {
	if size := declared(archive); size > maxWorkbook {
		return fault.Errorf("the workbook unpacks to %.0f MB, and the limit is %d MB; save the sheet as CSV", size/1e6, maxWorkbook/1_000_000)
	}
	var tags tagCounter
	for _, part := range archive.File {
		if !heldAsTree.MatchString(part.Name) {
			continue
		}
		if r, err := part.Open(); err == nil { // the library reports a damaged part
			_, _ = io.Copy(&tags, r)
			_ = r.Close()
		}
	}
	if tags > maxTags {
		return fault.Errorf("the workbook has more different texts and styles than the limit of about %d; save the sheet as CSV", maxTags/4)
	}
	return nil
}

// sheets returns a workbook's visible sheets as CSV, those that hold a table first.
func sheets(f userfile.File, stored io.Reader, archive *zip.Reader) (files []userfile.File, err error) {
	if err := checkWorkbook(archive); err != nil {
		return nil, err
	}
	defer survive(&err)
	// The library keeps a large sheet in a temporary file until Close, where there is a disk.
	book, err := excelize.OpenReader(stored, excelize.Options{UnzipSizeLimit: maxWorkbook})
	if err == nil {
		defer book.Close()
		err = plainFormats(book)
	}
	if err != nil {
		return nil, fault.Errorf("the workbook is damaged: %w", err)
	}
	var others []userfile.File
	room, parts := maxCells, sheetParts(book, archive)
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		g, err := readGrid(book, name, mergesIn(archive, parts[name]), room)
		sheet := userfile.InMemory(f.Name+"/"+name, g.padded())
		sheet.Member, room = true, room-int(sheet.Size)
		switch {
		case err != nil:
			files = append(files, failed(sheet, err))
		case g.records >= 3:
			files = append(files, sheet)
		case g.width > 0:
			others = append(others, sheet)
		}
	}
	if files = append(files, others...); files == nil {
		return nil, fault.Errorf("every sheet of the workbook is empty")
	}
	return files, nil
}

// plainFormats has dates written as ISO 8601, and other numbers as they are stored, however the sheet shows them.
func plainFormats(book *excelize.File) error {
	if book.Styles == nil || book.Styles.CellXfs == nil {
		return nil
	}
	const unformatted, day, moment = 70_000, 70_001, 70_002 // beyond the numbers that Excel gives
	codes := map[int]string{14: "d", 15: "d", 16: "d", 17: "y", 22: "d h"}
	for _, id := range []int{27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58} { // East Asian dates
		codes[id] = "d"
	}
	styles := len(book.Styles.CellXfs.Xf)
	if book.Styles.NumFmts != nil {
		for _, format := range book.Styles.NumFmts.NumFmt {
			codes[format.NumFmtID] = strings.ToLower(literal.ReplaceAllString(format.FormatCode, ""))
		}
		book.Styles.NumFmts = nil
	}
	for i, id := range []int{day, moment} {
		if _, err := book.NewStyle(&excelize.Style{CustomNumFmt: new([]string{"yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss"}[i])}); err != nil {
			return err
		}
		book.Styles.NumFmts.NumFmt[i].NumFmtID = id
	}
	for i, style := range book.Styles.CellXfs.Xf[:styles] {
		id := unformatted
		if style.NumFmtID != nil && dated.MatchString(codes[*style.NumFmtID]) {
			if id = day; strings.Contains(codes[*style.NumFmtID], "h") {
				id = moment
			}
		}
		book.Styles.CellXfs.Xf[i].NumFmtID = &id
	}
	return nil
}

var (
	// literal matches the parts of a number format that stand for themselves, or for a colour or a language.
	literal = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].`)
	dated   = regexp.MustCompile(`[dy]|mmm`)
)

// grid is a sheet as lines of CSV, each as wide as its last cell.
type grid struct {
	text         bytes.Buffer
	ends, widths []int
	width        int
	records      int // rows of several cells, with a number among them
}

func readGrid(book *excelize.File, name string, merges []merge, room int) (*grid, error) {
	rows, err := book.Rows(name)
	if err != nil {
		return new(grid), fault.Errorf("the workbook is damaged: %w", err)
	}
	defer rows.Close()
	g, merged := new(grid), filler{ahead: merges}
	out := csv.NewWriter(&g.text)
	for rows.Next() {
		cells, err := rows.Columns()
		if err != nil {
			return new(grid), fault.Errorf("the workbook is damaged: %w", err)
		}
		cells = merged.fill(int32(len(g.ends)+1), cells)
		g.width = max(g.width, len(cells))
		size := g.text.Len() + g.width*(len(g.ends)+1)
		for _, cell := range cells {
			size += len(cell)
		}
		if size > room {
			return new(grid), fault.Errorf("the workbook's cells pass the limit of %d MB; save the sheet as CSV", maxCells/1_000_000)
		}
		_ = out.Write(cells) // a buffer takes all
		out.Flush()
		g.ends, g.widths = append(g.ends, g.text.Len()), append(g.widths, len(cells))
		if len(cells) > 1 && slices.ContainsFunc(cells, isNumber) {
			g.records++
		}
	}
	if err := rows.Error(); err != nil {
		return new(grid), fault.Errorf("the workbook is damaged: %w", err)
	}
	return g, nil
}

func isNumber(cell string) bool {
	_, err := strconv.ParseFloat(cell, 64)
	return err == nil
}

// padded returns the lines at one width, as Excel saves them.
func (g *grid) padded() []byte {
	text, commas := make([]byte, 0, g.text.Len()), strings.Repeat(",", g.width)
	start := 0
	for i, end := range g.ends {
		text = append(text, g.text.Bytes()[start:end-1]...)
		text = append(text, commas[min(g.width, max(g.widths[i], 1)):]...)
		text, start = append(text, '\n'), end
	}
	return text
}
