// Package html builds HTML and SVG as trees, writes them with all text
// escaped, and finds the edits that turn one tree into another.
package html

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Node is an element, or a text if Tag is empty. It is not changed once built.
type Node struct {
	Tag      string
	Text     string
	Attrs    []Attr
	Children []*Node
	// Event is what using the element sends: see [On].
	Event any
}

// Attr is an attribute. The zero Attr is left out.
type Attr struct{ Name, Value string }

// A returns an attribute from a string, a number, kept to a tenth, or a bool, as "true" or "false".
func A(name string, value any) Attr {
	switch v := value.(type) {
	case string:
		return Attr{name, v}
	case float64:
		return Attr{name, Tenths(v)}
	}
	return Attr{name, fmt.Sprint(value)}
}

// Tenths spells a coordinate.
func Tenths(x float64) string { return strconv.FormatFloat(math.Round(x*10)/10, 'f', -1, 64) }

// Class returns a class attribute.
func Class(names string) Attr { return Attr{"class", names} }

// Flag returns a boolean attribute such as hidden, or none if it is off.
func Flag(name string, on bool) Attr {
	if !on {
		return Attr{}
	}
	return Attr{name, ""}
}

// El builds an element from attributes, texts, nodes and lists of these. Nil nodes are skipped.
func El(tag string, parts ...any) *Node {
	n := &Node{Tag: tag}
	for _, part := range parts {
		n.add(part)
	}
	return n
}

func (n *Node) add(part any) {
	switch p := part.(type) {
	case nil:
	case Attr:
		if p.Name != "" {
			n.Attrs = append(n.Attrs, p)
		}
	case On:
		n.Event, n.Attrs = p.Event, append(n.Attrs, p.attr())
	case string:
		if p != "" {
			n.Children = append(n.Children, &Node{Text: p})
		}
	case *Node:
		if p != nil {
			n.Children = append(n.Children, p)
		}
	case []*Node:
		for _, child := range p {
			n.add(child)
		}
	case []Attr:
		for _, attr := range p {
			n.add(attr)
		}
	default:
		panic(fmt.Sprintf("html: <%s> cannot hold a %T", n.Tag, part))
	}
}

// If returns n if a condition holds, or else nil.
func If(condition bool, n *Node) *Node {
	if !condition {
		return nil
	}
	return n
}

// Attr returns the value of an attribute, and whether n has it.
func (n *Node) Attr(name string) (string, bool) {
	for _, a := range n.Attrs {
		if a.Name == name {
			return a.Value, true
		}
	}
	return "", false
}

var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")

// escape also replaces what XML forbids: control characters and broken UTF-8.
func escape(text string) string {
	// Most of what passes here is the long paths of pictures, which need nothing.
	plain := 0
	for plain < len(text) && text[plain]-'+' <= 'z'-'+' && text[plain] != '<' && text[plain] != '>' {
		plain++
	}
	if plain == len(text) {
		return text
	}
	return escaper.Replace(strings.Map(func(r rune) rune {
		if r < ' ' && r != '\n' && r != '\t' || r == 0xfffe || r == 0xffff {
			return '\ufffd'
		}
		return r
	}, text))
}

// String returns n as markup that is both HTML and XML.
func (n *Node) String() string { return markup(n) }

func markup(nodes ...*Node) string {
	var b strings.Builder
	for _, n := range nodes {
		n.write(&b)
	}
	return b.String()
}

func (n *Node) write(b *strings.Builder) {
	if n.Tag == "" {
		b.WriteString(escape(n.Text))
		return
	}
	b.WriteString("<" + n.Tag)
	for _, a := range n.Attrs {
		b.WriteString(" " + a.Name + `="`)
		b.WriteString(escape(a.Value))
		b.WriteByte('"')
	}
	if n.Tag == "input" || n.Tag == "br" || n.Tag == "img" {
		b.WriteString("/>")
		return
	}
	b.WriteByte('>')
	for _, child := range n.Children {
		child.write(b)
	}
	b.WriteString("</" + n.Tag + ">")
}
