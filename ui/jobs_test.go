//go:build !js

package ui_test

import (
	"errors"
	"strings"
	"testing"

	"example.com/polylab/core/link"
	"example.com/polylab/core/table"
	"example.com/polylab/ui"
)

const curve = "train?view=embed&figure=curve"

func accuracies(x float64) table.Result {
	return table.Of(table.New("curve", "batch", "single", "averaged").Add(1, x, x))
}

func TestUpdateLeavesItsStateAlone(t *testing.T) {
	v := open(t, curve)
	job := v.start()
	before, markup := v.state, v.markup("train-curve")
	v.send(ui.Grew{ID: job.ID, Result: accuracies(0.5)}, ui.Act{Do: "pin", Arg: "curve"}, ui.Set{Param: "size", Value: "0"}, ui.Act{Do: "stop", Arg: "curve"})
	if v.state = before; v.markup("train-curve") != markup || v.markup("notices") != "<div></div>" {
		t.Error("later events changed an earlier state")
	}
}

func TestALargeDownloadWaitsForItsButton(t *testing.T) {
	v := open(t, curve)
	v.deliver()
	v.send(ui.Planned{ID: one[ui.Plan](v).ID, Needs: []string{"big", "small"}, Tasks: 1})
	if v.expect("train-curve", `data-state="idle"`, "Download 10.0\u00a0MB and run"); take[ui.Fetch](v) != nil {
		t.Fatal("it downloaded unasked")
	}
	v.send(ui.Act{Do: "run", Arg: "curve"}, ui.Fetched{Asset: "small", Contents: "handle"}, ui.Fetched{Asset: "big", Trouble: "network"})
	v.expect("train-curve", `data-state="failed"`, "The download failed", "Retry")
	take[ui.Fetch](v)
	v.send(ui.Act{Do: "run", Arg: "curve"})
	if again := one[ui.Fetch](v); again != (ui.Fetch{Asset: "big", Fresh: true}) {
		t.Errorf("Retry asked for %v", again)
	}
	v.send(ui.Fetched{Asset: "big", Contents: "handle"})
	one[ui.Start](v)
}

func TestASliderCancelsTheStaleJobAndMakesOneHistoryEntry(t *testing.T) {
	v := open(t, curve)
	stale := v.start()
	v.send(ui.Set{Param: "batches", Value: "7", Held: true}, ui.Set{Param: "batches", Value: "8", Held: true}, ui.Set{Param: "batches", Value: "8"})
	if one[ui.Cancel](v).ID != stale.ID {
		t.Error("the stale job runs on")
	}
	v.send(ui.Set{Param: "batches", Value: "9", Held: true})
	visits := take[ui.Visit](v)
	if len(visits) != 3 || visits[0].Replace || !visits[1].Replace || visits[2].Replace || !strings.HasPrefix(visits[1].Link, "train?batches=8&seed=1") {
		t.Errorf("the history got %v", visits)
	}
	v.send(ui.Ended{ID: stale.ID, Result: accuracies(0.5)})
	v.expect("train-curve", `data-state="running"`)
}

func TestAnExportCarriesTheLinkOfWhatIsShown(t *testing.T) {
	v := open(t, curve+"&batches=1&seed=4")
	v.send(ui.Ended{ID: v.start().ID, Result: accuracies(0.25)}, ui.Set{Param: "seed", Value: "5"})
	v.send(ui.Act{Do: "export", Arg: "curve/csv/curve"})
	if got, want := string(one[ui.Save](v).Contents), "batch,single,averaged,source\n1,0.25,0.25,http://127.0.0.1:8080/#train?batches=1&seed=4&figure=curve\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestStoppingKeepsThePreviousModel(t *testing.T) {
	v := open(t, curve)
	v.send(ui.Ended{ID: v.start().ID, Result: accuracies(0.5).With(link.LocalModel+"/first", []byte("weights"))})
	if kept := take[ui.Store](v); len(kept) != 2 || kept[0].Key != "model/first" {
		t.Fatalf("stored %v", kept)
	}
	v.send(ui.Set{Param: "seed", Value: "2"})
	second := v.start()
	v.send(ui.Act{Do: "stop", Arg: "curve"}, ui.Ended{ID: second.ID, Result: accuracies(0.5).With(link.LocalModel+"/first", []byte("late"))})
	v.expect("train-curve", `data-state="idle"`, "Stopped")
	v.send(ui.Act{Do: "save-model", Arg: "first"})
	if string(one[ui.Save](v).Contents) != "weights" || take[ui.Store](v) != nil {
		t.Error("the model was replaced")
	}
}

func TestADeadWorkerFailsTheFigureUntilRetried(t *testing.T) {
	v := open(t, curve)
	v.start()
	v.send(ui.LabDied{Err: errors.New("it died")})
	v.expect("train-curve", `data-state="failed"`, "it died")
	v.send(ui.Act{Do: "run", Arg: "curve"})
	v.start()
}

func TestLeavingAChapterCancelsIt(t *testing.T) {
	v := open(t, curve)
	job := v.start()
	if v.follow("draw"); one[ui.Cancel](v).ID != job.ID {
		t.Error("the job runs on")
	}
}

func TestNewFilesRerunTheStudiesThatReadThem(t *testing.T) {
	v := open(t, "yours?view=embed&figure=files")
	v.send(ui.Ended{ID: v.start(link.LocalFiles).ID}, ui.Opened{Files: []ui.File{{Name: "a.png"}, {Name: "m.safetensors"}}})
	if files := v.start(link.LocalFiles).Files[link.LocalFiles]; len(files) != 1 || files[0].Name != "a.png" || one[ui.Inspect](v).File.Name != "m.safetensors" {
		t.Errorf("the study got %v", files)
	}
}

func TestOnlyTheVisitorStartsARunThatReplacesAModel(t *testing.T) {
	v := open(t, curve)
	v.deliver()
	if v.send(ui.Planned{ID: one[ui.Plan](v).ID, Tasks: 1}); take[ui.Start](v) != nil {
		t.Fatal("opening the link started it")
	}
	v.send(ui.Set{Param: "batches", Value: "3"})
	v.send(ui.Planned{ID: one[ui.Plan](v).ID, Tasks: 1})
	v.send(ui.Grew{ID: one[ui.Start](v).ID, Result: accuracies(0.5)}, ui.Act{Do: "export", Arg: "curve/csv/curve"})
	if take[ui.Save](v) != nil {
		t.Error("half a run was exported under the link of the whole")
	}
}

func TestPastedTextDoesNotLeaveAChapter(t *testing.T) {
	v := open(t, "train")
	if v.send(ui.Opened{Files: []ui.File{{Name: "pasted"}}, Stray: true}); v.state.Link.Spec.Name != "train" {
		t.Errorf("it went to %s", v.state.Link)
	}
}
