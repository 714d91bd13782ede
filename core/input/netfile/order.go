package netfile

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"example.com/polylab/internal/fault"
)

// mostSeries bounds the search for an order.
const mostSeries = 8

// series is modules whose names differ only in their numbers, such as fc1 and fc2, in the order of those.
type series []module

// inOrder puts modules in the order in which they run, which safetensors does not record.
// Numbers order each series, and shapes order the series. If shapes allow several orders,
// a name such as "output" may settle it. If they allow none, assembling will say where they fail.
func inOrder(modules []module) ([]module, error) {
	slices.SortFunc(modules, func(a, b module) int {
		return cmp.Or(cmp.Compare(stem(a.name), stem(b.name)), slices.CompareFunc(numbers(a.name), numbers(b.name), byValue))
	})
	var all []series
	for i, m := range modules {
		if i == 0 || stem(m.name) != stem(modules[i-1].name) {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], m)
	}
	if len(all) > mostSeries {
		return nil, unordered(all)
	}
	orders := chainings(nil, all)
	if len(orders) == 0 {
		return modules, nil
	}
	if len(orders) > 1 {
		orders = slices.DeleteFunc(orders, func(order []series) bool {
			return !slices.IsSortedFunc(order, func(a, b series) int { return cmp.Compare(a.place(), b.place()) })
		})
	}
	if len(orders) != 1 {
		return nil, unordered(all)
	}
	return slices.Concat(orders[0]...), nil
}

func unordered(all []series) error {
	var names []string
	for _, s := range all {
		names = append(names, strings.TrimSuffix(s[0].name, "."))
	}
	return fault.Errorf("neither names nor shapes give the order of the layers %.120s; number them, or export the network as ONNX",
		strings.Join(names, ", "))
}

// chainings lists the ways to go on from some series, through all the rest, with shapes that chain.
func chainings(start, rest []series) (orders [][]series) {
	if len(rest) == 0 {
		return [][]series{start}
	}
	for i, next := range rest {
		if start == nil || start[len(start)-1].outputs() == next[0].weight.shape[1] {
			orders = append(orders, chainings(append(slices.Clip(start), next), slices.Concat(rest[:i], rest[i+1:]))...)
		}
	}
	return orders
}

func (s series) outputs() int { return s[len(s)-1].weight.shape[0] }

// place is −1 if a word of the series' name says that it comes first, 1 if last, and otherwise 0.
func (s series) place() int {
	words := strings.FieldsFunc(strings.ToLower(s[0].name), func(r rune) bool { return !unicode.IsLetter(r) })
	for _, word := range words {
		switch word {
		case "in", "input", "first", "encoder":
			return -1
		case "out", "output", "last", "final", "head", "classifier", "decoder":
			return 1
		}
	}
	return 0
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// stem returns a name without its digits.
func stem(name string) string { return strings.Join(strings.FieldsFunc(name, isDigit), "") }

func numbers(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return !isDigit(r) })
}

// byValue compares whole numbers of any length.
func byValue(a, b string) int {
	a, b = strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
	return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
}
