package html

import "slices"

// Op is a kind of edit.
type Op int

// The edits, each on the element at its path.
const (
	SetAttr    Op = iota // set attribute Name to Value
	RemoveAttr           // remove attribute Name
	SetInner             // replace the contents with the markup in Value
	Replace              // replace the element with the markup in Value
	Append               // add the markup in Value at the end
	Remove               // remove the element
)

// Edit is one change to a document. Path counts child elements down from the root.
type Edit struct {
	Op          Op
	Path        []int
	Name, Value string
}

// Diff returns the edits, in order, that make a document showing from show
// to. The roots are taken to be one element. Elements that keep their place
// and tag are kept, and with them the focus, a canvas's ink and an open <details>.
func Diff(from, to *Node) []Edit {
	var edits []Edit
	diff(&edits, nil, from, to)
	return edits
}

func diff(edits *[]Edit, path []int, from, to *Node) {
	emit := func(op Op, name, value string, child ...int) {
		*edits = append(*edits, Edit{op, slices.Concat(path, child), name, value})
	}
	for _, a := range from.Attrs {
		if _, kept := to.Attr(a.Name); !kept {
			emit(RemoveAttr, a.Name, "")
		}
	}
	for _, a := range to.Attrs {
		if old, had := from.Attr(a.Name); !had || old != a.Value {
			emit(SetAttr, a.Name, a.Value)
		}
	}
	// A layer of a chart holds no state, and one parse is cheaper than hundreds of edits.
	if _, layer := to.Attr("data-layer"); layer || hasText(from) || hasText(to) {
		if !slices.EqualFunc(from.Children, to.Children, equal) {
			emit(SetInner, "", markup(to.Children...))
		}
		return
	}
	shared := min(len(from.Children), len(to.Children))
	for i := range shared {
		switch a, b := from.Children[i], to.Children[i]; {
		case a == b:
		case a.Tag != b.Tag:
			emit(Replace, "", markup(b), i)
		default:
			diff(edits, append(path, i), a, b)
		}
	}
	for i := len(from.Children) - 1; i >= shared; i-- {
		emit(Remove, "", "", i)
	}
	if len(to.Children) > shared {
		emit(Append, "", markup(to.Children[shared:]...))
	}
}

func hasText(n *Node) bool {
	return slices.ContainsFunc(n.Children, func(child *Node) bool { return child.Tag == "" })
}

func equal(a, b *Node) bool {
	return a == b || a.Tag == b.Tag && a.Text == b.Text && slices.Equal(a.Attrs, b.Attrs) && slices.EqualFunc(a.Children, b.Children, equal)
}
