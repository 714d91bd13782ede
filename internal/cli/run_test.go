package cli

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"example.com/polylab/core/experiments"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
)

const (
	quickLink = "spectrum?dim=1&degree=2"
	otherLink = "spectrum?dim=1&degree=3"
)

// contents reads the visible files of a folder. A subfolder has no text.
func contents(t *testing.T, folder string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, entry := range entries {
		data, _ := os.ReadFile(filepath.Join(folder, entry.Name()))
		files[entry.Name()] = string(data)
	}
	delete(files, listFile)
	return files
}

func wantContents(t *testing.T, folder string, want map[string]string) {
	t.Helper()
	if got := contents(t, folder); !maps.Equal(got, want) {
		t.Errorf("%s holds %v, want %v with the same contents", folder, slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
	}
}

func put(t *testing.T, folder, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// runInto runs a link into a folder, and returns what the folder then holds.
func runInto(t *testing.T, folder string, args ...string) map[string]string {
	t.Helper()
	if o := call(slices.Concat([]string{"run", "--out", folder}, args)...); o.status != 0 {
		t.Fatalf("%v: %+v", args, o)
	}
	return contents(t, folder)
}

func TestTheSameRunTwiceChangesNothing(t *testing.T) {
	folder := t.TempDir()
	first := runInto(t, folder, quickLink)
	if o := call("run", quickLink, "--out", folder); o.status != 0 || o.stderr != "" {
		t.Errorf("%+v", o)
	}
	wantContents(t, folder, first)
}

func TestAnotherRunMovesTheEarlierAsideWhole(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	shapes := []string{"yours", "--file", twoShapes(t)}
	for name, c := range map[string]struct {
		first, second []string
		unlisted      bool
	}{
		"other values":     {first: []string{quickLink}, second: []string{otherLink}},
		"a trained model":  {first: shapes, second: []string{quickLink}},
		"other files":      {first: shapes, second: []string{"yours", "--file", inputs + "yield.csv"}},
		"fewer files":      {first: slices.Concat(shapes, []string{"--file", inputs + "yield.csv"}), second: shapes},
		"no list of files": {first: []string{quickLink}, second: shapes, unlisted: true},
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			first, want := runInto(t, folder, c.first...), runInto(t, t.TempDir(), c.second...)
			if c.unlisted {
				os.Remove(filepath.Join(folder, listFile))
			}
			put(t, folder, "notes.csv", "mine")
			o := call(slices.Concat([]string{"run", "--out", folder}, c.second)...)
			if o.status != 0 || !strings.Contains(o.stderr, "earlier-1") {
				t.Errorf("%+v", o)
			}
			want["notes.csv"], want["earlier-1"] = "mine", ""
			wantContents(t, folder, want)
			wantContents(t, filepath.Join(folder, "earlier-1"), first)
		})
	}
}

func TestRunKeepsTheUsersFiles(t *testing.T) {
	data, folder := twoShapes(t), t.TempDir()
	for name := range runInto(t, folder, "yours", "--file", data) {
		other := t.TempDir()
		put(t, other, name, "mine")
		o := call("run", "yours", "--file", data, "--out", other)
		if filepath.Ext(name) != ".safetensors" {
			o.wantRefusal(t, "not from an earlier run")
			wantContents(t, other, map[string]string{name: "mine"})
			continue
		}
		after := contents(t, other)
		if o.status != 0 || after[name] != "mine" || after[strings.TrimSuffix(name, ".safetensors")+"-2.safetensors"] == "" {
			t.Errorf("%s: %+v", name, o)
		}
		if runInto(t, folder, "yours?model=yours", "--file", inputs+"ten-no-label.csv", "--model", filepath.Join(folder, name))[name] == "" {
			t.Errorf("the input %s was moved", name)
		}
	}
}

func TestAnEditedResultIsKeptAndAFailedRunMovesNothing(t *testing.T) {
	folder := t.TempDir()
	runInto(t, folder, quickLink)
	put(t, folder, "spectrum.svg", "edited")
	edited := contents(t, folder)
	call("run", "draw", "--out", folder).wantRefusal(t, "needs --drawing")
	wantContents(t, folder, edited)
	runInto(t, folder, quickLink)
	wantContents(t, filepath.Join(folder, "earlier-1"), edited)
}

type closedPipe struct{}

func (closedPipe) Write([]byte) (int, error) { return 0, syscall.EPIPE }

func TestAClosedPipeLosesNothing(t *testing.T) {
	folder := t.TempDir()
	var stderr strings.Builder
	status := polylab([]string{"run", quickLink, "--out", folder}, closedPipe{}, &stderr)
	if status != 141 || stderr.Len() > 0 {
		t.Errorf("status %d, %q", status, &stderr)
	}
	wantContents(t, folder, runInto(t, t.TempDir(), quickLink))
}

// sessionOf returns a session whose studies have one task each, which calls work.
func sessionOf(t *testing.T, stderr *strings.Builder, seconds float64, work func(study string)) session {
	e, l, err := experiments.All().Open(quickLink)
	if err != nil {
		t.Fatal(err)
	}
	e.Studies = nil
	for _, name := range []string{"first", "second"} {
		plan := lab.Plan{Tasks: 1, Seconds: seconds, Run: func(*lab.Task) (table.Result, error) {
			work(name)
			return table.Of(table.New(name, "x").Add(1)), nil
		}}
		e.Studies = append(e.Studies, lab.Study{Name: name, Tables: []table.Shape{table.Declare(name, "x")}, Plan: func(link.Values) (lab.Plan, error) { return plan, nil }})
	}
	return session{
		console: &console{err: stderr}, experiment: e, link: l, library: lab.NewLibrary(nil),
		results: map[string]table.Result{}, admitted: map[string]bool{},
	}
}

func TestAStudyIsSavedBeforeTheNextStarts(t *testing.T) {
	path, seen := t.TempDir(), map[string]string{}
	s := sessionOf(t, &strings.Builder{}, 0, func(study string) {
		data, _ := os.ReadFile(filepath.Join(path, "first.csv"))
		seen[study] = string(data)
	})
	s.saver = &saver{folder: folder{console: s.console, path: path}, files: map[string][]byte{}}
	if faults := s.saveRest(); faults != nil || seen["second"] != "x\n1\n" {
		t.Errorf("the second study found %q; faults: %v", seen["second"], faults)
	}
}

func TestLongWorkIsAnnouncedOrAwaitsConsent(t *testing.T) {
	for _, c := range []struct {
		seconds       float64
		consents      bool
		note, refusal string
	}{
		{seconds: 59},
		{seconds: 600, note: "this may take about 10 minutes\n"},
		{seconds: 10800, refusal: "about 3 hours, so it was not started; add --yes"},
		{seconds: 10800, consents: true, note: "this may take about 3 hours\n"},
	} {
		var stderr strings.Builder
		started := false
		s := sessionOf(t, &stderr, c.seconds, func(string) { started = true })
		s.consents = c.consents
		_, err := s.table("")
		if stderr.String() != c.note || started != (c.refusal == "") || !started && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%+v: started %v, %q, %v", c, started, &stderr, err)
		}
	}
	s := sessionOf(t, &strings.Builder{}, 600, nil)
	if err := s.admit(s.experiment.Studies...); err == nil || !strings.Contains(err.Error(), "20 minutes") {
		t.Errorf("two studies of ten minutes: %v", err)
	}
}

func TestTheEstimateCountsOnlyCoresThatHaveATask(t *testing.T) {
	for tasks, want := range map[int]float64{0: 0, 1: 120, 2: 60, 5: 48, 8: 30} {
		if got := wallSeconds(lab.Plan{Tasks: tasks, Seconds: 120}, 4); got != want {
			t.Errorf("%d tasks: %v seconds, want %v", tasks, got, want)
		}
	}
}
