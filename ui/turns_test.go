//go:build !js

package ui_test

import (
	"runtime"
	"slices"
	"strconv"
	"sync"
	"testing"

	"example.com/polylab/ui"
)

func TestTurnsLoseNoEventAndKeepEffectsInOrder(t *testing.T) {
	v := open(t, "approx")
	var turns ui.Turns
	var visited []string
	perform := func(effect ui.Effect) {
		runtime.Gosched()
		if visit, is := effect.(ui.Visit); is {
			visited = append(visited, visit.Link)
		}
	}
	const moves = 18
	params := []string{"seed", "degree"}
	var hands sync.WaitGroup
	for _, param := range params {
		hands.Go(func() {
			for value := 2; value < 2+moves; value++ {
				turns.Take(&v.state, ui.Set{Param: param, Value: strconv.Itoa(value)}, perform)
			}
		})
	}
	hands.Wait()
	for _, param := range params {
		if got := v.state.Link.Values.Int(param); got != 1+moves {
			t.Errorf("%s ends at %d", param, got)
		}
	}
	if len(visited) != moves*len(params) || visited[len(visited)-1] != v.state.Link.String() {
		t.Errorf("the address bar went through %q, and the link is %s", visited, v.state.Link)
	}
}

func TestAnEffectMayTakeATurn(t *testing.T) {
	// What is no event comes back as an effect.
	type step string
	v := open(t, "approx")
	var turns ui.Turns
	var done []step
	var perform func(ui.Effect)
	perform = func(effect ui.Effect) {
		if effect == step("outer") {
			turns.Take(&v.state, step("inner"), perform)
		}
		if s, is := effect.(step); is {
			done = append(done, s)
		}
	}
	turns.Take(&v.state, step("outer"), perform)
	if !slices.Equal(done, []step{"outer", "inner"}) {
		t.Errorf("performed %q", done)
	}
}
