//go:build !js

package ui_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/shelf"
)

const curve = "train?view=embed&figure=curve"

func accuracies(x float64) table.Result {
	return table.Of(table.New("curve", "batch", "single", "averaged").Add(1, x, x))
}

func TestUpdateLeavesItsStateAlone(t *testing.T) {
	v := open(t, curve)
	job := v.start()
	before, markup := v.state, v.markup("train-curve")
	v.send(ui.Grew{ID: job.ID, Result: accuracies(0.5)}, act.Pin{Figure: "curve"}, ui.Set{Param: "size", Value: "0"}, ui.Stop{Figure: "curve"})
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
	v.send(act.Run{Figure: "curve"}, ui.Fetched{Asset: "small", Contents: "handle"}, ui.Fetched{Asset: "big", Trouble: "network"})
	v.expect("train-curve", `data-state="failed"`, "The download failed", "Retry")
	take[ui.Fetch](v)
	v.send(act.Run{Figure: "curve"})
	if again := one[ui.Fetch](v); again != (ui.Fetch{Asset: "big", Fresh: true}) {
		t.Errorf("Retry asked for %v", again)
	}
	v.send(ui.Fetched{Asset: "big", Contents: "handle"})
	one[ui.Start](v)
}

// streamed starts a study that can do without all but the first of five assets.
func streamed(t *testing.T) (*visit, ui.Start) {
	v := open(t, curve)
	v.deliver()
	v.send(ui.Planned{ID: one[ui.Plan](v).ID, Needs: []string{"small", "a", "b", "c", "big"}, Later: 4, Tasks: 5})
	v.expect("train-curve", "Download 10.0\u00a0MB and run")
	v.send(act.Run{Figure: "curve"})
	v.expect("train-curve", "Downloading 1.0\u00a0MB")
	v.send(ui.Fetched{Asset: one[ui.Fetch](v).Asset, Contents: "handle"})
	job := one[ui.Start](v)
	if early := take[ui.Fetch](v); early != nil || len(job.Files["small"]) != 1 {
		t.Fatalf("it started with %v, and asked for %v", job.Files, early)
	}
	v.send(ui.Grew{ID: job.ID, Result: accuracies(0.5)})
	if next := take[ui.Fetch](v); !slices.Equal(next, []ui.Fetch{{Asset: "a"}, {Asset: "b"}}) {
		t.Fatalf("it went on to %v", next)
	}
	return v, job
}

func TestTheRestArrivesWhileAStudyRuns(t *testing.T) {
	v, job := streamed(t)
	v.expect("train-curve", `data-state="running"`, "9.0\u00a0MB to come", "Stop")
	v.send(ui.Fetched{Asset: "b", Contents: "handle"})
	if given := one[ui.Supply](v); given.ID != job.ID || len(given.Files) != 1 || given.Files["b"] == nil || one[ui.Fetch](v).Asset != "c" {
		t.Errorf("it was given %v", given)
	}
	v.send(ui.Stop{Figure: "curve"}, ui.Fetched{Asset: "a", Contents: "handle"}, ui.Fetched{Asset: "c", Contents: "handle"})
	if one[ui.Cancel](v); take[ui.Fetch](v) != nil || take[ui.Supply](v) != nil {
		t.Error("downloads go on after Stop")
	}
}

func TestAStudyGoesOnAfterADownloadThatFailed(t *testing.T) {
	v, _ := streamed(t)
	v.send(ui.Fetched{Asset: "a", Trouble: "network"})
	v.expect("train-curve", `data-state="failed"`, "The download failed")
	v.press("train-curve", "Retry")
	v.send(ui.Fetched{Asset: "b", Contents: "handle"})
	v.deliver()
	if v.expect("train-curve", "Computing…"); len(take[ui.Supply](v)) != 4 || take[ui.Cancel](v) != nil || take[ui.Start](v) != nil {
		t.Error("it did not go on from where it was")
	}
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
	v.send(ui.Export{Figure: "curve", Format: "csv", Table: "curve"})
	if got, want := string(one[act.Save](v).Contents), "batch,single,averaged,source\n1,0.25,0.25,http://127.0.0.1:8080/#train?batches=1&seed=4&figure=curve\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// model returns a result with a trained model, which the shelf need not be able to read.
func model(name, weights string) table.Result {
	return accuracies(0.5).With(link.LocalModel+"/"+name, []byte(weights))
}

func TestAControlShowsAModelAndOnlyAButtonKeepsIt(t *testing.T) {
	v := open(t, curve)
	v.send(ui.Ended{ID: v.start().ID, Result: model("first", "96%")})
	if kept, chosen := one[shelf.Add](v), one[shelf.Put](v); kept.Key != "model/first" || string(chosen.Value) != "first" {
		t.Fatalf("stored %v and %v", kept, chosen)
	}
	v.send(ui.From{Figure: "train-curve", Event: ui.Set{Param: "size", Value: "10"}})
	v.send(ui.Ended{ID: v.start().ID, Result: model("first", "65%")})
	if v.expect("train-curve", "is not among yours"); take[shelf.Add](v) != nil {
		t.Fatal("a slider stored a model")
	}
	v.press("train-curve", "Keep it")
	if kept := one[shelf.Add](v); kept.Key != "model/first-2" || take[shelf.Put](v) != nil {
		t.Errorf("it stored %s, or changed the choice", kept.Key)
	}
	v.expect("train-curve", "Kept as first-2", "using first<")
	v.press("train-curve", "Delete first-2")
	v.expect("train-curve", "is not among yours", "Run again")
}

func TestAStoppedRunKeepsNothing(t *testing.T) {
	v := open(t, curve)
	job := v.start()
	v.send(ui.Stop{Figure: "curve"}, ui.Ended{ID: job.ID, Result: model("first", "late")})
	if v.expect("train-curve", `data-state="idle"`, "Stopped"); take[shelf.Add](v) != nil {
		t.Error("its model was kept")
	}
}

func TestTheRaceNeitherStartsTheRecipeNorChoosesAModel(t *testing.T) {
	v := open(t, "train")
	v.deliver()
	take[ui.Plan](v)
	v.send(ui.From{Figure: "train-race", Event: act.Apply{Query: "data=fashion"}})
	for _, plan := range take[ui.Plan](v) {
		v.send(ui.Planned{ID: plan.ID, Tasks: 1})
	}
	if started := take[ui.Start](v); started != nil {
		t.Fatalf("a control started %v", started)
	}
	v.press("train-race", "Run")
	for _, job := range take[ui.Start](v) {
		v.send(ui.Ended{ID: job.ID, Result: table.Result{}.With(link.LocalModel+"/"+job.Study, []byte(job.Study))})
	}
	if kept, chosen := take[shelf.Add](v), take[shelf.Put](v); len(kept) != 3 || chosen != nil {
		t.Errorf("it kept %v and chose %v", kept, chosen)
	}
}

func TestLongWorkSaysSoAndWaits(t *testing.T) {
	v := open(t, "student?view=embed&figure=cliff")
	v.deliver()
	v.send(ui.Planned{ID: one[ui.Plan](v).ID, Tasks: 1, Seconds: 10000})
	if v.expect("student-cliff", `data-state="idle"`, "up to 3 hours"); take[ui.Start](v) != nil {
		t.Fatal("it started unasked")
	}
	v.press("student-cliff", "Run")
	one[ui.Start](v)
}

func TestAFigureNamesTheModelThatItUses(t *testing.T) {
	v := open(t, "yours?view=embed&figure=files&model=yours")
	v.send(shelf.Stored{Values: map[string][]byte{"model/a": {1}, "model/b": {2}, "chosen-model": []byte("a")}})
	v.send(ui.Ended{ID: v.start(link.LocalModel).ID})
	v.expect("yours-files", "Your model is a.")
	v.press("yours-files", "b")
	if got := v.start(link.LocalModel).Files[link.LocalModel]; got[0].Name != "b" {
		t.Errorf("it ran again with %v", got)
	}
}

func TestADeadWorkerFailsTheFigureUntilRetried(t *testing.T) {
	v := open(t, curve)
	v.start()
	v.send(ui.LabDied{Err: errors.New("it died")})
	v.expect("train-curve", `data-state="failed"`, "it died")
	v.send(act.Run{Figure: "curve"})
	v.start()
}

func TestLeavingAChapterCancelsIt(t *testing.T) {
	v := open(t, curve)
	job := v.start()
	if v.follow("draw"); one[ui.Cancel](v).ID != job.ID {
		t.Error("the job runs on")
	}
}

func TestNewFilesForgetWhatWasSaidOfTheOld(t *testing.T) {
	for from, want := range map[string]string{
		"yours?target=y&transpose=yes&degree=3": "yours?degree=3&seed=1", "network?target=y&activation=relu": "network?data=table&activation=relu&seed=1",
	} {
		v := open(t, from)
		if v.send(ui.Opened{Files: []act.File{{Name: "a.csv"}}}); v.state.Link.String() != want {
			t.Errorf("%s led to %s", from, v.state.Link)
		}
	}
}

func TestNewFilesRerunTheStudiesThatReadThem(t *testing.T) {
	v := open(t, "yours?view=embed&figure=files")
	v.send(ui.Ended{ID: v.start(link.LocalFiles).ID}, ui.Opened{Files: []act.File{{Name: "a.png"}, {Name: "m.safetensors"}}})
	if files := v.start(link.LocalFiles).Files[link.LocalFiles]; len(files) != 1 || files[0].Name != "a.png" || one[shelf.Inspect](v).File.Name != "m.safetensors" {
		t.Errorf("the study got %v", files)
	}
}

func TestOnlyTheVisitorStartsARunThatTrains(t *testing.T) {
	v := open(t, curve)
	v.deliver()
	if v.send(ui.Planned{ID: one[ui.Plan](v).ID, Tasks: 1}); take[ui.Start](v) != nil {
		t.Fatal("opening the link started it")
	}
	v.send(ui.From{Figure: "train-curve", Event: ui.Set{Param: "batches", Value: "3"}})
	v.send(ui.Planned{ID: one[ui.Plan](v).ID, Tasks: 1})
	v.send(ui.Grew{ID: one[ui.Start](v).ID, Result: accuracies(0.5)}, ui.Export{Figure: "curve", Format: "csv", Table: "curve"})
	if take[act.Save](v) != nil {
		t.Error("half a run was exported under the link of the whole")
	}
}

func TestPastedTextDoesNotLeaveAChapter(t *testing.T) {
	v := open(t, "train")
	if v.send(ui.Opened{Files: []act.File{{Name: "pasted"}}, Stray: true}); v.state.Link.Spec.Name != "train" {
		t.Errorf("it went to %s", v.state.Link)
	}
}
