package cli

import (
	"strings"
	"testing"
)

func TestASheetIsChosenByNameOrForItsTable(t *testing.T) {
	const book = "../../testdata/containers/workbook-second-sheet.xlsx"
	for name, want := range map[string]string{"": "/Trials", "trials": "/Trials", "Sheet": "/Sheet"} {
		if f, err := openTable(book, name); err != nil || f.Name != book+want {
			t.Errorf("%q gives %s, %v", name, f.Name, err)
		}
	}
	if _, err := openTable(book, "Totals"); err == nil || !strings.Contains(err.Error(), "it has Trials, Sheet") {
		t.Errorf("got %v", err)
	}
}
