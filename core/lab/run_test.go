package lab_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/internal/labtest"
)

func TestPartsMergeInTaskOrderOnAnyNumberOfWorkers(t *testing.T) {
	plan := lab.Plan{Tasks: 20, Run: func(task *lab.Task) (table.Result, error) {
		rng := task.Rand(7)
		task.Emit(table.Of(table.New("t", "task", "x").Add(task.Index, rng.Float64())))
		for range rng.IntN(50) {
			runtime.Gosched()
		}
		return table.Of(table.New("t", "task", "x").Add(task.Index, rng.Float64())), nil
	}}
	var first []float64
	for _, workers := range []int{1, 2, 7} {
		result, err := lab.Runner{Library: labtest.Library(), Workers: workers}.Run(t.Context(), plan)
		got := result.Table("t")
		if first == nil {
			first = got.Numbers("x")
		}
		if err != nil || got.Len() != 40 || !slices.IsSorted(got.Numbers("task")) || !slices.Equal(got.Numbers("x"), first) {
			t.Errorf("%d workers gave %v, %v", workers, got, err)
		}
	}
}

func TestAPanicBecomesAnError(t *testing.T) {
	_, err := lab.Runner{Library: labtest.Library()}.Run(t.Context(), lab.Plan{Tasks: 3, Run: func(*lab.Task) (table.Result, error) { panic("oops") }})
	if err == nil || !strings.Contains(err.Error(), "oops") {
		t.Errorf("got %v", err)
	}
}

func TestATaskHasOnlyWhatItReads(t *testing.T) {
	assets := []string{"b", "a", "b"}
	for other, want := range []bool{true, false} {
		plan := lab.Plan{Tasks: 3, Run: func(task *lab.Task) (table.Result, error) {
			_, err := task.Library.Files(assets[(task.Index+other)%3])
			return table.Result{}, err
		}}.Reading(func(task int) []string { return assets[task : task+1] })
		_, err := lab.Runner{Library: lab.NewLibrary(lab.Bundled(nil, nil))}.Run(t.Context(), plan)
		if (err == nil) != want || !slices.Equal(plan.Needs, assets[:2]) {
			t.Errorf("reading the assets of the task %d further on gave %v, and the plan needs %v", other, err, plan.Needs)
		}
	}
}

func TestStopReachesARunningTask(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	told := make(chan error, 1)
	_, err := lab.Runner{Library: labtest.Library()}.Run(ctx, lab.Plan{Tasks: 1, Run: func(task *lab.Task) (table.Result, error) {
		stop()
		told <- task.Progress(0.5)
		return table.Result{}, ctx.Err()
	}})
	if !errors.Is(err, context.Canceled) || <-told == nil {
		t.Errorf("got %v", err)
	}
}

func TestRememberReloadsOnlyWhatChanged(t *testing.T) {
	files := map[string][]lab.File{"local/files": {{Version: "1"}}}
	lib, loads := lab.NewLibrary(lab.Bundled(nil, files)), 0
	read := func() int {
		n, _ := lab.Remember(lib, "x", "", []string{"local/files"}, func() (int, error) { loads++; return loads, nil })
		return n
	}
	before := []int{read(), read()}
	files["local/files"][0].Version = "2"
	if got := append(before, read()); !slices.Equal(got, []int{1, 1, 2}) {
		t.Errorf("loads were %v", got)
	}
}
