package link

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/internal/fault"
)

// The limits of a comparison. A chart has no more colours than values.
const (
	MostValues = 6
	MostSeeds  = 10
)

// Comparing returns the parameters that turn any link into several runs. Both are empty in a plain link.
func Comparing() []Param {
	seeds := Int("seeds", "run with this many seeds: the link's and those after it", 1, 1, MostSeeds)
	seeds.Default = ""
	return []Param{Text("compare", "NAME:A;B;C runs with each of up to "+strconv.Itoa(MostValues)+" values of a parameter", ""), seeds}
}

// check returns the standard spelling of a value for one of l's parameters.
func (l Link) check(p Param, text string) (string, error) {
	if p.Name != "compare" && p.Name != "seeds" {
		return p.Check(text)
	}
	if strings.TrimSpace(text) == "" {
		return "", nil
	}
	text, err := p.Check(text)
	switch {
	case err != nil:
		return "", err
	case p.Name == "compare":
		text, err = l.Spec.checkComparison(text)
	case !l.Spec.Seeded():
		err = fault.Errorf("%s has no seed, since nothing in it is random; leave out seeds", l.Spec.Name)
	}
	next := l.Values.with(p.Name, text)
	if name, _ := next.Compared(); err == nil && name == "seed" && next.Seeds() > 1 {
		err = fault.Errorf("compare=seed and seeds both choose the seeds; give only one of them")
	}
	return text, err
}

func (s Spec) checkComparison(text string) (string, error) {
	name, list, found := strings.Cut(text, ":")
	name = strings.ToLower(strings.TrimSpace(name))
	i := slices.Index(names(s.Params), name)
	_, unknown := s.Param(name)
	switch {
	case !found:
		return "", fault.Errorf("compare cannot be %q; it must be a parameter and its values, as NAME:A;B;C", text)
	case unknown != nil:
		return "", fault.Errorf("%s has no parameter %q to compare; it has %s", s.Name, name, strings.Join(names(s.Params), ", "))
	case i < 0:
		return "", fault.Errorf("%s cannot be compared; the parameters that can are %s", name, strings.Join(names(s.Params), ", "))
	}
	p := s.Params[i]
	// Where no value can hold a comma, commas alone can only be meant to separate them.
	if p.Most == 0 && p.Kind != KindText && !strings.Contains(list, ";") {
		list = strings.ReplaceAll(list, ",", ";")
	}
	var values []string
	for item := range strings.SplitSeq(list, ";") {
		value, err := p.Check(item)
		if err != nil && values != nil && strings.TrimSpace(item) == "" {
			continue // a stray semicolon
		}
		if err != nil {
			return "", err
		}
		if !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	if len(values) > MostValues {
		return "", fault.Errorf("%s lists %d values; the limit is %d", "compare", len(values), MostValues)
	}
	return name + ":" + strings.Join(values, ";"), nil
}

// Seeded reports whether the experiment has a seed.
func (s Spec) Seeded() bool { return slices.Contains(names(s.Params), "seed") }

// Compares reports whether the values ask for a comparison, of values or of seeds.
func (v Values) Compares() bool { return v["compare"] != "" || v["seeds"] != "" }

// Compared returns the parameter that is compared and its values, or "" and none.
func (v Values) Compared() (name string, values []string) {
	name, list, found := strings.Cut(v["compare"], ":")
	if !found {
		return "", nil
	}
	return name, strings.Split(list, ";")
}

// Seeds returns the number of seeds that each value is run with.
func (v Values) Seeds() int {
	if v["seeds"] == "" {
		return 1
	}
	return v.Int("seeds")
}

// Plain returns the values without their comparison.
func (v Values) Plain() Values { return v.with("compare", "").with("seeds", "") }

// Among returns the values with as much of their comparison as bears on some parameters.
func (v Values) Among(uses []string) Values {
	if name, _ := v.Compared(); !slices.Contains(uses, name) {
		v = v.with("compare", "")
	}
	if !slices.Contains(uses, "seed") || v.Seeds() == 1 {
		v = v.with("seeds", "")
	}
	return v
}

// Runs returns the plain values of each run of a comparison: the first value with each of its seeds, then the next.
func (v Values) Runs() (runs []Values) {
	groups := []Values{v.Plain()}
	if name, values := v.Compared(); name != "" {
		groups = nil
		for _, value := range values {
			groups = append(groups, v.Plain().with(name, value))
		}
	}
	for _, first := range groups {
		runs = append(runs, first)
		for i := 1; i < v.Seeds(); i++ {
			seed := (int64(first.Int("seed")) + int64(i)) % (int64(Seed().Max) + 1)
			runs = append(runs, first.with("seed", strconv.FormatInt(seed, 10)))
		}
	}
	return runs
}

// Key identifies the values of some parameters. Runs that agree on those which a study uses have one result.
func (v Values) Key(names []string) (key string) {
	for _, name := range names {
		key += Pair(name, v.Text(name)) + "&"
	}
	return key
}

func (v Values) with(name, value string) Values {
	v = maps.Clone(v)
	v[name] = value
	return v
}
