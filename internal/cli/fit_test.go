package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOrdinaryTablesFitExactly(t *testing.T) {
	const sales = "1,400 price,-2"
	for _, c := range []struct{ file, target, inputs, terms, note string }{
		{"total-unlabelled.csv", "sales", "", sales, "left out line 18, which sums up other rows"},
		{"total-other-language.csv", "sales", "", sales, "line 18"},
		{"total-first.csv", "sales", "", sales, "line 2,"},
		{"subtotals.csv", "sales", "", sales, "3 lines that sum up other rows: 10, 19, 20"},
		{"years-as-header.csv", "4", "", "1,0 2020,1 2021,2", ""},
		{"years-as-header.csv", "2022", "", "1,0 2020,1 2021,2", ""},
		{"windows-1252-currency.csv", "3", "", "1,401 Años,3 Precio,-2", ""},
		{"windows-1252.csv", "Durée", "", "1,2 Température (°C),0.5", ""},
		{"utf-8-late-symbol.csv", "Stärke", "", "1,7 Größe,2", ""},
		{"comment-as-header.txt", "3", "2", "1,1 depth,2", ""},
		{"comment-as-header.txt", "flow", "depth", "1,1 depth,2", ""},
		{"missing-code.csv", "2", "", "1,300 day,0.5", "read -99.99 as no value in 2 of the cells of level"},
	} {
		path := "../../testdata/ordinary/" + c.file
		o := call("fit", path, "--degree=1", "--target="+c.target, "--inputs="+c.inputs)
		if terms(o) != c.terms || !strings.Contains(o.stderr, c.note) {
			t.Errorf("%s: got %+v; want %s and the note %q", c.file, o, c.terms, c.note)
		}
		if page := call("run", "yours?degree=1&target="+c.target+"&inputs="+c.inputs, "--file", path); terms(page) != c.terms {
			t.Errorf("%s through the chapter: got %+v; want %s", c.file, page, c.terms)
		}
	}
}

func TestFitAndTheChapterChooseTheSameTarget(t *testing.T) {
	path := write(t, "u,v,species\n1,5,a\n2,3,b\n4,8,a\n9,2,b\n3,3,a\n")
	o, page := call("fit", path, "--degree=1"), call("run", "yours?degree=1", "--file", path, "--table", "class_coefficients")
	if o.status != 0 || o.out != page.out || !strings.Contains(o.stderr, "the target is species") {
		t.Errorf("got %+v and %+v", o, page)
	}
}

func TestFitPassesOverWhatIsNoTable(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{"README.txt": "About the data\n", "a.bin": "\x00\x00", "t.csv": "x,y\n1,3\n2,5\n4,9\n"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if o := call("fit", folder, "--degree=1"); terms(o) != "1,1 x,2" {
		t.Errorf("got %+v", o)
	}
}

func TestTheSheetToPredictMustExist(t *testing.T) {
	const book = "../../testdata/containers/workbook-second-sheet.xlsx"
	call("fit", book, "--degree=1", "--target=height", "--predict", book, "--predict-sheet=gone").wantRefusal(t, `no sheet "gone"`)
}

// terms returns the rows of a table of coefficients, on one line.
func terms(o outcome) string {
	return strings.Join(strings.Split(strings.TrimSpace(o.out), "\n")[1:], " ")
}

func TestNamesAndPlacesOfColumns(t *testing.T) {
	const rows = "\n10,40,27\n20,10,47\n50,30,107\n70,80,147\n" // the third is 7 + 2 × the first
	for _, c := range []struct{ header, target, inputs, terms, refusal string }{
		{"x,z,1", "1", "x", "1,7 x,2", ""},
		{"x,z,1", "#1", "1", "1,-3.5 [1],0.5", ""},
		{"x,z,#1", "##1", "#1", "1,-3.5 #1,0.5", ""},
		{"x,x,y", "y", "1", "1,7 x,2", ""},
		{"x,x,y", "y", "x", "", "such as #1 or #2"},
		{"Ab,AB,y", "y", "ab", "", "several columns"},
		{"0,1,2", "#3", "0", "1,7 0,2", ""},
		{"0,1,2", "2", "0", "", "write #3 for the one of that name, or #2"},
		{"x,z,y", "0", "x", "", "no column"},
		{"x,z,y", "#4", "x", "", "no column"},
	} {
		o := call("fit", write(t, c.header+rows), "--degree=1", "--target="+c.target, "--inputs="+c.inputs)
		if c.refusal != "" {
			o.wantRefusal(t, c.refusal)
		} else if terms(o) != c.terms {
			t.Errorf("%+v: got %+v", c, o)
		}
	}
}

func TestACodeInDoubtStopsOnlyTheFitsThatUseIt(t *testing.T) {
	path := write(t, "x,price,y\n1,110,3\n2,290,5\n3,999,7\n4,180,9\n5,240,11\n6,130,13\n")
	call("fit", path, "--degree=1", "--target=y").wantRefusal(t, `line 4, column "price": 999 may be a code`)
	if o := call("fit", path, "--degree=1", "--target=y", "--inputs=x"); terms(o) != "1,1 x,2" {
		t.Errorf("%+v", o)
	}
}
