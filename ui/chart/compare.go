package chart

import (
	"cmp"
	"fmt"
	"slices"
)

// Group is what a figure draws for one value of a comparison: its charts under each seed.
type Group struct {
	Label string
	Seeds [][]Chart
}

// Compare puts the runs of a figure together. Plots whose axes mean the same become
// one, of medians over the seeds. Any other chart is that of each value's first seed, under its label.
func Compare(groups []Group) (plots []Plot, others []Chart) {
	var stacks []stack
	for g, group := range groups {
		for seed, charts := range group.Seeds {
			var own []Chart
			count := map[string]int{}
			for _, c := range flatten(charts) {
				p, isPlot := c.(Plot)
				if !isPlot {
					own = append(own, Prefixed(group.Label, c))
					continue
				}
				axes := fmt.Sprintln(p.X.Label, p.X.Names, p.Y.Label, p.Y.Exponents)
				count[axes]++
				key := fmt.Sprint(axes, count[axes])
				i := slices.IndexFunc(stacks, func(s stack) bool { return s.key == key })
				if i < 0 {
					i, stacks = len(stacks), append(stacks, stack{key, make([][]Plot, len(groups))})
				}
				stacks[i].plots[g] = append(stacks[i].plots[g], p)
			}
			if seed == 0 && len(own) > 1 {
				own = append(own, Break{})
			}
			if seed == 0 {
				others = append(others, own...)
			}
		}
	}
	for _, s := range stacks {
		plots = append(plots, s.panels(groups)...)
	}
	return plots, others
}

// flatten returns charts without what arranges them.
func flatten(charts []Chart) (flat []Chart) {
	for _, c := range charts {
		switch c := c.(type) {
		case Break:
		case Pair:
			flat = append(flat, flatten(slices.Concat(c[0], c[1]))...)
		case Beside:
			flat = append(flat, flatten(append([]Chart{c.Left}, c.Right...))...)
		default:
			flat = append(flat, c)
		}
	}
	return flat
}

// stack is one plot of a figure, as each run has drawn it: by value, then by seed.
type stack struct {
	key   string
	plots [][]Plot
}

// role is one series of a plot, such as the test error, as each value has it.
type role struct {
	key string
	// look is the series as the figure itself draws it.
	look   Series
	values [][]Series
}

// panels returns the stack as one plot, where a dash tells two roles apart, or as a plot for each of more.
func (s stack) panels(groups []Group) (panels []Plot) {
	frame, roles := s.frame(), s.roles()
	if g, alone := s.only(); alone {
		var label string
		if len(groups) > 1 {
			label = groups[g].Label
		}
		frame.Title = joined(label, frame.Title)
		for _, r := range roles {
			line := median(r.values[g])
			line.lead, line.value, line.tip = line.Label != "" || label != "", g, joined(label, line.Label)
			frame.Series = append(frame.Series, line)
		}
		return []Plot{frame}
	}
	// A dash tells two lines apart, but no dots.
	lines, most := labelled(roles, false), 2
	if lines == nil {
		lines, most = labelled(roles, true), 1
	}
	if len(lines) <= most {
		return []Plot{frame.with(roles, groups)}
	}
	// Panels that stand side by side share their ranges.
	x, y := frame.with(roles, groups).scales()
	frame.X, frame.Y, frame.Wide = x.held(), y.held(), false
	for _, line := range lines {
		own := []role{line}
		for _, r := range roles {
			is := func(l role) bool { return l.key == r.key }
			matches := func(l role) bool { return l.look.Style.Color == r.look.Style.Color }
			if !slices.ContainsFunc(lines, is) && (matches(line) || !slices.ContainsFunc(lines, matches)) {
				own = append(own, r)
			}
		}
		panels = append(panels, frame.with(own, groups))
	}
	return panels
}

// only returns the one value that has this plot, as where each has axes of its own.
func (s stack) only() (value int, alone bool) {
	value = slices.IndexFunc(s.plots, func(seeds []Plot) bool { return seeds != nil })
	return value, len(s.besides(value)) == 0
}

// labelled returns the roles that have a label and are dots, or those that are not.
func labelled(roles []role, dots bool) (some []role) {
	for _, r := range roles {
		if (r.look.Kind == Dots) == dots && r.look.Label != "" {
			some = append(some, r)
		}
	}
	return some
}

// frame returns the plot without its roles: axes that hold every run, any diagonal, and the marks on which a value's seeds agree.
func (s stack) frame() Plot {
	all := slices.Concat(s.plots...)
	first := all[0]
	p := Plot{Title: first.Title, X: first.X, Y: first.Y, Still: first.Still, Wide: first.Wide, Height: 340}
	for _, other := range all {
		p.X, p.Y = p.X.widen(other.X), p.Y.widen(other.Y)
		if other.Title != p.Title && other.filled() {
			p.Title = ""
		}
		for _, series := range other.Series {
			if series.diagonal() {
				p.Series = append(p.Series, series)
			}
		}
	}
	p.Marks = s.marks(func(p Plot) []Mark { return p.Marks })
	p.Levels = s.marks(func(p Plot) []Mark { return p.Levels })
	return p
}

func (p Plot) filled() bool {
	return slices.ContainsFunc(p.Series, func(s Series) bool { return len(s.X) > 0 })
}

// marks gives a mark that several values have once, and one that a value alone has in its colour.
func (s stack) marks(of func(Plot) []Mark) (marks []Mark) {
	shared := func(m Mark, plots []Plot) bool {
		return !slices.ContainsFunc(plots, func(p Plot) bool { return p.filled() && !slices.Contains(of(p), m) })
	}
	for g, seeds := range s.plots {
		if len(seeds) == 0 || !seeds[0].filled() {
			continue
		}
		for _, m := range of(seeds[0]) {
			if !shared(m, seeds) {
				continue
			}
			has := func(p Plot) bool { return slices.Contains(of(p), m) }
			if slices.ContainsFunc(s.besides(g), has) {
				m.Color = Muted
			} else if len(s.plots) > 1 {
				m.Color = valueStyle(g).Color
			}
			if !slices.Contains(marks, m) {
				marks = append(marks, m)
			}
		}
	}
	return marks
}

// roles matches the runs' series by their labels or, where a label is one value's own, by their order.
// It leaves out a background of faint series, such as single trials.
func (s stack) roles() (roles []role) {
	for g, seeds := range s.plots {
		for _, p := range seeds {
			count := map[string]int{}
			for _, series := range p.Series {
				if series.diagonal() || series.background() && slices.ContainsFunc(p.Series, func(s Series) bool { return !s.background() }) {
					continue
				}
				name := fmt.Sprint(series.Kind == Dots, series.Label == "")
				if s.common(series.Label, g) {
					name += series.Label
				}
				count[name]++
				key := fmt.Sprint(name, " ", count[name])
				i := slices.IndexFunc(roles, func(r role) bool { return r.key == key })
				if i < 0 {
					i, roles = len(roles), append(roles, role{key, series, make([][]Series, len(s.plots))})
				}
				roles[i].values[g] = append(roles[i].values[g], series)
			}
		}
	}
	return roles
}

func (s Series) background() bool { return s.Style.Thin && s.Label == "" }

// diagonal reports whether s is the guide y = x.
func (s Series) diagonal() bool { return s.background() && len(s.X) == 2 && same(s.X, s.Y) }

// common reports whether a label of one value's is also another's, or is the only value's.
func (s stack) common(label string, value int) bool {
	return len(s.plots) == 1 || slices.ContainsFunc(s.besides(value), func(p Plot) bool {
		return slices.ContainsFunc(p.Series, func(s Series) bool { return s.Label == label })
	})
}

// besides returns the plots of all values but one.
func (s stack) besides(value int) []Plot {
	return slices.Concat(slices.Concat(s.plots[:value], s.plots[value+1:])...)
}

// valueStyle returns the style of a comparison's n-th value.
func valueStyle(n int) Style { return Style{Color: Nth(n).Color, Shape: Shape(n % 5)} }

// with returns the frame with some roles. The first that differs between the values carries their labels.
func (p Plot) with(roles []role, groups []Group) Plot {
	// Lines come before dots, and those that the figure itself dashes or fades come last among them.
	rank := func(r role) int {
		switch {
		case r.look.Kind == Dots:
			return 2
		case r.look.Style.Dashed || r.look.Style.Thin:
			return 1
		}
		return 0
	}
	roles, p.Series = slices.Clone(roles), slices.Clone(p.Series)
	slices.SortStableFunc(roles, func(a, b role) int { return rank(a) - rank(b) })
	varies := func(r role) bool { _, fixed := r.fixed(); return !fixed }
	varied := 0
	for _, r := range roles {
		if fixed, is := r.fixed(); is && slices.ContainsFunc(roles, varies) {
			fixed.Style.Color = Muted
			p.Key = append(p.Key, fixed)
			fixed.tip, fixed.Label = fixed.Label, ""
			p.Series = append(p.Series, fixed)
			continue
		}
		p.add(r, groups, varied)
		varied++
	}
	if len(roles) == 1 && p.Key != nil {
		p.Title, p.Key = joined(p.Title, p.Key[0].Label), nil
	}
	return p
}

// add draws a role for each value, after a number of others.
func (p *Plot) add(r role, groups []Group, earlier int) {
	key := Series{Label: r.look.Label, Kind: r.look.Kind, Style: Style{Color: Ink, Dashed: earlier > 0}}
	switch {
	case key.Kind == Columns:
		key.Kind = Marked
	case key.Kind == Marked && earlier > 0:
		key.Kind = Line
	}
	if slices.ContainsFunc(slices.Concat(r.values...), func(s Series) bool { return s.Label != key.Label }) {
		key.Label = ""
	}
	for g, seeds := range r.values {
		if seeds == nil {
			continue
		}
		s := median(seeds)
		s.Kind, s.Style, s.tip, s.lead = key.Kind, valueStyle(g), joined(groups[g].Label, s.Label), earlier == 0
		s.Style.Dashed, s.value = key.Style.Dashed, g
		switch {
		case s.Label != key.Label:
			s.Label = s.tip
		case s.lead:
			s.Label = groups[g].Label
		default:
			s.Label = ""
		}
		p.Series = append(p.Series, s)
	}
	if key.Label != "" {
		p.Key = append(p.Key, key)
	}
}

// fixed returns the role's series if every value has the same, as the truth behind some fits.
func (r role) fixed() (Series, bool) {
	var drawn []Series
	for _, seeds := range r.values {
		if len(seeds) > 0 && len(seeds[0].X) > 0 {
			drawn = append(drawn, seeds[0])
		}
	}
	first := r.values[0]
	for _, seeds := range r.values {
		for i, s := range seeds[:min(len(seeds), len(first))] {
			if n := min(len(s.X), len(first[i].X)); !same(s.X[:n], first[i].X[:n]) || !same(s.Y[:n], first[i].Y[:n]) {
				return Series{}, false
			}
		}
	}
	// Lines that merely start alike must not be taken for one while they grow.
	if len(drawn) < len(r.values) || slices.ContainsFunc(drawn, func(s Series) bool { return len(s.X) != len(drawn[0].X) }) {
		return Series{}, false
	}
	return median(first), true
}

func joined(first, second string) string {
	if first == "" || second == "" {
		return cmp.Or(first, second)
	}
	return first + ", " + second
}
