package sandbox

import (
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/internal/fault"
)

// Change is something that the visitor did after some steps, spelled STEP:NAME:VALUE.
// If Name is one of [Tunable], Value is what that had been until then.
// Otherwise Name is the index of a weight, and Value what they set it to.
type Change struct {
	Step        int
	Name, Value string
}

// Weight returns the index of the weight that was set, if one was.
func (c Change) Weight() (index int, ok bool) {
	index, err := strconv.Atoi(c.Name)
	return index, err == nil
}

// History lists the changes to a run, in order.
type History []Change

// ParseHistory reads a link's list of changes.
func ParseHistory(items []string) (h History, _ error) {
	for _, item := range items {
		fields := strings.Split(item, ":")
		step, err := strconv.Atoi(fields[0])
		if len(fields) != 3 || err != nil || step < 0 || len(h) > 0 && step < h[len(h)-1].Step {
			return nil, fault.Errorf("%q is not a change such as 100:rate:0.1, in order of steps", item)
		}
		c := Change{step, fields[1], fields[2]}
		if _, isWeight := c.Weight(); !isWeight && !slices.Contains(Tunable, c.Name) {
			return nil, fault.Errorf("%q is not a change such as 100:rate:0.1, in order of steps", item)
		}
		h = append(h, c)
	}
	return h, nil
}

func (h History) String() string {
	items := make([]string, len(h))
	for i, c := range h {
		items[i] = strconv.Itoa(c.Step) + ":" + c.Name + ":" + c.Value
	}
	return strings.Join(items, ",")
}

// Setting returns a tunable parameter's value in the step that follows so many, given its value in the link.
func (h History) Setting(name, latest string, steps int) string {
	for _, c := range h {
		if c.Name == name && c.Step > steps {
			return c.Value
		}
	}
	return latest
}

// With returns the history in which a change is the last. Whatever was to come after it is forgotten,
// but the settings of the steps before it stay as they were. Latest gives the link's own.
func (h History) With(change Change, latest func(name string) string) History {
	kept := slices.DeleteFunc(slices.Clone(h), func(c Change) bool {
		return c.Step > change.Step || c.Step == change.Step && c.Name == change.Name
	})
	for _, name := range Tunable {
		was := h.Setting(name, latest(name), change.Step-1)
		recorded := slices.ContainsFunc(kept, func(c Change) bool { return c.Step == change.Step && c.Name == name })
		if change.Step > 0 && !recorded && (name == change.Name || was != latest(name)) {
			kept = append(kept, Change{change.Step, name, was})
		}
	}
	if _, isWeight := change.Weight(); isWeight {
		kept = append(kept, change)
	}
	return kept
}
