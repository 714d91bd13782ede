package main

import (
	"math"
	"slices"

	"example.com/polylab/internal/kernel/internal/asm"
)

// program is a fixed linear map, as a list of sums, differences and multiples of vectors.
// It may hold more values at once than there are registers.
type program struct {
	steps     []*node
	constants []*node
}

// node is a vector that a program reads or computes.
type node struct {
	op       func(f *asm.Func, d, a, b asm.Vec) // nil if it is read
	a, b     *node
	constant float32
	home     place // where it is in memory, if anywhere
	output   bool  // whether it must be stored at home
}

// place is an address.
type place struct {
	base   asm.Int
	offset int
}

// term is a node or its negative. The zero term is 0.
type term struct {
	*node
	negative bool
}

func (t term) negated() term { return term{t.node, !t.negative} }

func input(base asm.Int, offset int) term { return term{node: &node{home: place{base, offset}}} }

func (p *program) step(op func(f *asm.Func, d, a, b asm.Vec), a, b *node) *node {
	p.steps = append(p.steps, &node{op: op, a: a, b: b})
	return p.steps[len(p.steps)-1]
}

func (p *program) add(a, b term) term {
	switch {
	case a.node == nil:
		return b
	case b.node == nil:
		return a
	case a.negative == b.negative:
		return term{p.step((*asm.Func).Add, a.node, b.node), a.negative}
	case a.negative:
		a, b = b, a
	}
	return term{node: p.step((*asm.Func).Sub, a.node, b.node)}
}

func (p *program) times(factor float64, t term) term {
	size := float32(math.Abs(factor))
	if t.node == nil || size < 1e-9 {
		return term{}
	}
	t.negative = t.negative != (factor < 0)
	if size != 1 {
		t.node = p.step((*asm.Func).Mul, t.node, p.constant(size))
	}
	return t
}

func (p *program) constant(value float32) *node {
	if i := slices.IndexFunc(p.constants, func(n *node) bool { return n.constant == value }); i >= 0 {
		return p.constants[i]
	}
	p.constants = append(p.constants, &node{constant: value})
	return p.constants[len(p.constants)-1]
}

// output stores a computed term, which no other output shares.
func (p *program) output(base asm.Int, offset int, t term) {
	if t.negative {
		t.node = p.step((*asm.Func).Mul, t.node, p.constant(-1))
	}
	t.home, t.output = place{base, offset}, true
}

// emit writes the constants to scratch, which holds scratchVectors, and has
// loop repeat the steps that lead to an output.
func (p *program) emit(f *asm.Func, scratch asm.Int, loop func(body func())) {
	r := registers{f: f, vecs: f.Vecs(12), scratch: scratch}
	r.held = make([]*node, len(r.vecs))
	for _, c := range p.constants {
		f.SplatBits(r.vecs[0], math.Float32bits(c.constant))
		r.spill(c, r.vecs[0])
	}
	needed := map[*node]bool{}
	for _, n := range slices.Backward(p.steps) {
		if n.output || needed[n] {
			needed[n], needed[n.a], needed[n.b] = true, true, true
		}
	}
	steps := slices.DeleteFunc(p.steps, func(n *node) bool { return !needed[n] })
	loop(func() {
		for i, n := range steps {
			r.future = steps[i:]
			a, b := r.fetch(n.a), r.fetch(n.b)
			r.future = steps[i+1:]
			d := r.take(n)
			n.op(f, d, a, b)
			if n.output {
				f.Store(n.home.base, n.home.offset, d)
			}
		}
	})
}

// scratchVectors is the kernel package's constant of that name.
const scratchVectors = 96

// registers keeps the nodes that are needed soonest, by Belady's rule.
type registers struct {
	f       *asm.Func
	vecs    []asm.Vec
	held    []*node
	future  []*node // the steps to come
	scratch asm.Int
	spilled int
}

// wait returns the number of steps before a node is needed.
func (r *registers) wait(n *node) int {
	if i := slices.IndexFunc(r.future, func(s *node) bool { return s.a == n || s.b == n }); i >= 0 {
		return i
	}
	return math.MaxInt
}

// take gives a node a register.
func (r *registers) take(n *node) asm.Vec {
	old := slices.MaxFunc(r.held, func(a, b *node) int { return r.wait(a) - r.wait(b) })
	i := slices.Index(r.held, old)
	if r.wait(old) < math.MaxInt && old.home == (place{}) {
		r.spill(old, r.vecs[i])
	}
	r.held[i] = n
	return r.vecs[i]
}

func (r *registers) spill(n *node, v asm.Vec) {
	if r.spilled == scratchVectors {
		panic("gen: out of scratch")
	}
	n.home = place{r.scratch, r.spilled * r.f.Bytes}
	r.spilled++
	r.f.Store(n.home.base, n.home.offset, v)
}

// fetch returns the register that holds a node, having loaded it if need be.
func (r *registers) fetch(n *node) asm.Vec {
	if i := slices.Index(r.held, n); i >= 0 {
		return r.vecs[i]
	}
	v := r.take(n)
	r.f.Load(v, n.home.base, n.home.offset)
	return v
}
