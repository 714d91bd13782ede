package unpack

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// merge is a cell that spans the rows from top to bottom. All count from 1.
type merge struct{ column, top, bottom int32 }

// sheetParts returns where each sheet lies in a workbook's archive.
func sheetParts(book *excelize.File, archive *zip.Reader) map[string]string {
	var listed struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:",attr"`
		}
	}
	text, _ := fs.ReadFile(archive, "xl/_rels/workbook.xml.rels") // the library reports a damaged part
	_ = xml.Unmarshal(text, &listed)
	targets, parts := map[string]string{}, map[string]string{}
	for _, r := range listed.Relationship {
		target, absolute := strings.CutPrefix(r.Target, "/")
		if !absolute {
			target = path.Join("xl", target)
		}
		targets[r.ID] = target
	}
	for _, sheet := range book.WorkBook.Sheets.Sheet {
		parts[sheet.Name] = targets[sheet.ID]
	}
	return parts
}

var mergeTag = regexp.MustCompile(`^(?:\w+:)?mergeCell\s+ref=["'](\w+):(\w+)`)

// mergesIn lists a sheet's merges from the top. The library would hold the whole sheet as a tree to find them.
func mergesIn(archive *zip.Reader, part string) (merges []merge) {
	stored, err := archive.Open(part)
	if err != nil {
		return nil
	}
	defer stored.Close()
	for r := bufio.NewReader(stored); err == nil || errors.Is(err, bufio.ErrBufferFull); {
		var tag []byte
		tag, err = r.ReadSlice('<')
		if !bytes.Contains(tag, []byte("mergeCell")) {
			continue
		}
		corners := mergeTag.FindSubmatch(tag)
		if corners == nil {
			continue
		}
		column, top, _ := excelize.CellNameToCoordinates(string(corners[1]))
		_, bottom, _ := excelize.CellNameToCoordinates(string(corners[2]))
		if column > 0 && top > 0 && bottom > top {
			merges = append(merges, merge{int32(column), int32(top), int32(bottom)})
		}
	}
	slices.SortFunc(merges, func(a, b merge) int { return cmp.Compare(a.top, b.top) })
	return merges
}

// filler repeats a merged cell's text in each of its rows.
type filler struct {
	ahead []merge
	open  []spanned // by column
}

type spanned struct {
	text   string
	bottom int32
}

// fill takes the rows in order.
func (f *filler) fill(row int32, cells []string) []string {
	for ; len(f.ahead) > 0 && f.ahead[0].top <= row; f.ahead = f.ahead[1:] {
		m := f.ahead[0]
		if c := int(m.column) - 1; c < len(cells) {
			f.open = append(f.open, make([]spanned, max(0, c+1-len(f.open)))...)
			f.open[c] = spanned{cells[c], m.bottom}
		}
	}
	if len(cells) == 0 {
		return cells
	}
	for c, s := range f.open {
		if row <= s.bottom {
			cells = append(cells, make([]string, max(0, c+1-len(cells)))...)
			cells[c] = s.text
		}
	}
	return cells
}
