package ui

import "sync"

// Turns lets several goroutines change one state. Even on one thread, Go may switch
// between them in the middle of an [Update], and the last to end would undo the other.
type Turns struct {
	lock sync.Mutex
	// due are the effects that are yet to be performed, and performing says that a goroutine is at them.
	due        []Effect
	performing bool
}

// Take gives the state an event, and has the effects performed one at a time, after those of earlier events.
// An effect may itself take a turn.
func (t *Turns) Take(s *State, event any, perform func(Effect)) {
	t.lock.Lock()
	defer t.lock.Unlock()
	var effects []Effect
	*s, effects = Update(*s, event)
	t.due = append(t.due, effects...)
	if t.performing {
		return
	}
	t.performing = true
	for len(t.due) > 0 {
		effects, t.due = t.due, nil
		t.lock.Unlock()
		for _, effect := range effects {
			perform(effect)
		}
		t.lock.Lock()
	}
	t.performing = false
}
