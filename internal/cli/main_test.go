package cli

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const inputs = "../../testdata/inputs/"

// outcome is what a command line gave.
type outcome struct {
	status      int
	out, stderr string
}

func call(args ...string) outcome {
	var out, stderr strings.Builder
	status := polylab(args, &out, &stderr)
	return outcome{status, out.String(), stderr.String()}
}

// column returns a column of the output, without its header.
func (o outcome) column(t *testing.T, name string) (cells []string) {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(o.out)).ReadAll()
	if err != nil || len(rows) == 0 || !slices.Contains(rows[0], name) {
		t.Fatalf("no column %s in %+v: %v", name, o, err)
	}
	for _, row := range rows[1:] {
		cells = append(cells, row[slices.Index(rows[0], name)])
	}
	return cells
}

func (o outcome) wantRefusal(t *testing.T, cause string) {
	t.Helper()
	if o.status == 0 || o.out != "" || strings.Count(o.stderr, "\n") != 1 || !strings.Contains(o.stderr, cause) {
		t.Errorf("got %+v, want one line with %q", o, cause)
	}
}

func write(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "data.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	paths, _ := filepath.Glob(inputs + pattern)
	if paths == nil {
		t.Fatalf("no file is %s", pattern)
	}
	return paths
}

func TestPicturesGiveTheDigitInTheirName(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	paths := glob(t, "[0-9]-*")
	for _, name := range []string{"pen-poly2", "pen-poly4", "pen-cnn"} {
		answers := call(append([]string{"classify", "--model", name}, paths...)...).column(t, "prediction")
		for i, path := range paths {
			if want := filepath.Base(path)[:1]; answers[i] != want {
				t.Errorf("%s reads %s as %s", name, path, answers[i])
			}
		}
	}
}

func TestEveryFormOfTheTenDigits(t *testing.T) {
	for _, path := range glob(t, "ten-*") {
		if strings.Contains(path, "labels") {
			continue
		}
		o := call("classify", "--model", "pen-poly4", path)
		if got := strings.Join(o.column(t, "prediction"), ""); got != "0128645379" || o.status != 0 {
			t.Errorf("%s: %s, status %d", path, got, o.status)
		}
		if labelled := !strings.Contains(path, "no-label"); labelled != strings.Contains(o.stderr, "(10 of 10)") {
			t.Errorf("%s: %q", path, o.stderr)
		}
	}
}

func TestOneBadFileLosesNothing(t *testing.T) {
	bad := glob(t, "bad-*")
	o := call(slices.Concat([]string{"classify", "--model", "pen-poly4"}, bad, []string{inputs + "ten-no-label.csv", "absent.png"})...)
	if o.status != 1 || len(o.column(t, "score_9")) != 10 || strings.Count(o.stderr, "\n") != len(bad)+1 {
		t.Errorf("%+v", o)
	}
	for _, path := range bad {
		call("classify", "--model", "pen-poly4", path).wantRefusal(t, path+": ")
	}
}

func TestFit(t *testing.T) {
	const want = "term,coefficient\n1,5\nTemperature,2\nPressure,-3\nTemperature^2,0\nTemperature*Pressure,0.25\nPressure^2,0\n"
	if o := call("fit", inputs+"yield.csv", "--target", "yield", "--degree", "2"); o != (outcome{0, want, ""}) {
		t.Errorf("%+v", o)
	}
	if o := call("run", "yours", "--file", inputs+"yield.csv"); o != (outcome{0, want, ""}) {
		t.Errorf("through the chapter: %+v", o)
	}
	path := write(t, "=cmd,k,note,y\n1,5,a,3\n2,5,b,5\n,5,c,1\n3,5,d,7\n")
	o := call("fit", path, "--target", "y", "--degree", "1")
	for _, note := range []string{"not unique", "1 of 4 rows", "text: note", "nothing: k"} {
		if !strings.Contains(o.stderr, note) || o.out != "term,coefficient\n1,1\n'=cmd,2\nk,0\n" {
			t.Errorf("%+v lacks %q", o, note)
		}
	}
}

func TestTrainOnOwnClassesThenUseTheModel(t *testing.T) {
	saved := filepath.Join(t.TempDir(), "m.safetensors")
	shapes := drawnDigits(10, 0, 1)
	shapes.Classes = []string{"=ring", "bar"}
	data := write(t, imageRows(shapes))
	o := call("train", "--model", "poly2", "--data", data, "-o", saved)
	if o.column(t, "accuracy")[0] != "1" || o.column(t, "test_images")[0] != "4" {
		t.Errorf("%+v", o)
	}
	if got := call("classify", "--model", saved, inputs+"ten-no-label.csv").column(t, "prediction"); got[0] != "'=ring" || got[1] != "bar" {
		t.Errorf("predictions %v", got)
	}
	o = call("run", "noise?data=yours", "--file", data, "--model", saved)
	if o.column(t, "accuracy")[0] != "1" {
		t.Errorf("through noise: %+v", o)
	}
	call("train", "--model", "poly2", "--data", data, "-o", data).wantRefusal(t, "also an input")
}

func TestRunSavesTablesFiguresAndModels(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new")
	o := call("run", "https://example.org/lab/#yours?degree=2", "--file", inputs+"ten-images-idx3-ubyte", "--file", inputs+"yield.csv", "--out", folder)
	if o.status != 0 || len(o.column(t, "prediction")) != 10 {
		t.Fatalf("%+v", o)
	}
	for name, want := range map[string]string{
		"confusion.csv": "8,8,1", "validation.csv": "validated_error", "fit.svg": "exactly", "files.svg": "10 of 10", "yours-ten-images-idx3-ubyte-poly2.safetensors": "poly2",
	} {
		if data, err := os.ReadFile(filepath.Join(folder, name)); !strings.Contains(string(data), want) {
			t.Errorf("%s lacks %q: %v", name, want, err)
		}
	}
}

func TestBadInputIsOneLine(t *testing.T) {
	for cause, line := range map[string]string{
		"no chapter":          "run nothing",
		"from 1 to 30":        "run yours?degree=99",
		"has no table":        "run yours --table nothing",
		"no use of --model":   "run yours --model pen-poly2",
		"needs --drawing":     "run draw",
		"needs --file":        "run noise?data=yours",
		"no use of --file":    "run tols?layers=none --file x.csv",
		"one bundled set":     "train --model cnn --data mnist --data x.csv -o m",
		"is a bundled set":    "train --model cnn --data mnist --transpose -o m",
		"bundled names":       "classify --model pen-poly3 x.png",
		"--degree":            "fit x.csv --target y",
		"no such file":        "fit x.csv --degree 2 --target y",
		"no column":           "fit " + inputs + "yield.csv --degree 2 --target y",
		"cannot write":        "train --model cnn --data mnist -o no/such/folder/m",
		"images with labels":  "train --model cnn --data " + inputs + "ten-no-label.csv -o " + filepath.Join(t.TempDir(), "m"),
		"unexpected argument": "dance",
	} {
		call(strings.Fields(line)...).wantRefusal(t, cause)
	}
}

func TestHelpVersionAndList(t *testing.T) {
	for line, want := range map[string]string{
		"": "Examples:", "fit --help": "polylab fit yield.csv", "--version": "polylab ", "list": "degree=2", "list yours": "Tables: answers",
	} {
		if o := call(strings.Fields(line)...); o.status != 0 || !strings.Contains(o.out, want) {
			t.Errorf("polylab %s: %+v", line, o)
		}
	}
}

// twoShapes returns a file of twenty images in two classes.
func twoShapes(t *testing.T) string {
	return write(t, imageRows(drawnDigits(10, 0, 1)))
}

func TestRunDoesNotOverwriteItsInput(t *testing.T) {
	data := twoShapes(t)
	folder := filepath.Dir(data)
	input := filepath.Join(folder, "training.csv") // the name of a table
	if err := os.Rename(data, input); err != nil {
		t.Fatal(err)
	}
	call("run", "yours", "--file", input, "--out", folder).wantRefusal(t, "also an input")
}

func TestRunReportsBadFilesWhateverTheTable(t *testing.T) {
	good, bad := twoShapes(t), inputs+"bad-short-row.csv"
	for _, line := range []string{"yours", "yours --table training", "yours --table coefficients", "noise?data=yours&models=poly2"} {
		o := call(slices.Concat([]string{"run", "--file", good, "--file", bad}, strings.Fields(line))...)
		if o.status != 1 || strings.Count(o.stderr, "\n") != 1 || !strings.Contains(o.stderr, bad+": line 5") {
			t.Errorf("%s: status %d, %q", line, o.status, o.stderr)
		}
	}
}

func TestRunSavesWhatItCanAndReportsTheRest(t *testing.T) {
	for link, want := range map[string]struct{ file, cause string }{
		"tols?degree=2&trials=1&draws=100&layers=none": {"degrees.svg", "not saved: teachers: layers cannot be"},
		"noise?images=100&mine=yes":                    {"curves.csv", "needs --model"},
	} {
		folder := t.TempDir()
		o := call("run", link, "--out", folder)
		if _, err := os.Stat(filepath.Join(folder, want.file)); err != nil || o.status != 1 || !strings.Contains(o.stderr, want.cause) {
			t.Errorf("%s: status %d, %q, %v", link, o.status, o.stderr, err)
		}
	}
}

func TestTrainRecordsTheCommandThatMakesTheModel(t *testing.T) {
	data, saved := twoShapes(t), filepath.Join(t.TempDir(), "Ann's model")
	call("train", "--model", "poly2", "--data", data, "--test", inputs+"ten-label-last.csv", "--float16", "-o", saved).column(t, "accuracy")
	file, err := openModel(saved)
	const want = `polylab train --model poly2 --data data.csv --test ten-label-last.csv --seed 1 --float16 -o 'Ann'\''s model'`
	if err != nil || file.Origin.Command != want {
		t.Errorf("%s: %v", file.Origin.Command, err)
	}
	if link := saved + ".link"; os.Symlink(saved, link) == nil {
		call("train", "--model", "poly2", "--data", data, "-o", link).wantRefusal(t, "cannot write "+link)
	}
}
