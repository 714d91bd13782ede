package html

// Memo keeps drawn nodes for as long as what they show stays the same.
type Memo map[string]remembered

type remembered struct {
	key   string
	nodes []*Node
}

// Keep returns what was drawn under an id, after drawing it again if the key has changed.
func (m Memo) Keep(id, key string, draw func() []*Node) []*Node {
	if m[id].key != key {
		m[id] = remembered{key, draw()}
	}
	return m[id].nodes
}

// One is [Memo.Keep] for one node.
func (m Memo) One(id, key string, draw func() *Node) *Node {
	return m.Keep(id, key, func() []*Node { return []*Node{draw()} })[0]
}
