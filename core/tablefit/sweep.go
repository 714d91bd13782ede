package tablefit

import (
	"math"
	"slices"
)

// A sweep keeps a block for each level of subtotal. The last is never emptied.
// The first is emptied also after any row that may be a total, in case it is one.
const levels = 5

// run is some rows in a row that each sum up a block before them.
type run struct {
	length, level int
	statistic     statistic // of the first
	bits          float64
}

// chain holds subtotals that are too weak to believe one by one. Their evidence
// adds up as long as each covers just the rows since the last.
type chain struct {
	rows      []int32
	bits      float64
	statistic statistic
	// proven is the statistic of the last rows that were certain.
	proven statistic
}

// hint is the evidence that puts a row on a chain.
const hint = 4

// sweep finds the rows that sum up those before them, in some order.
func (s *search) sweep(order []int32) (found []int32) {
	blocks := make([]*block, levels)
	for level := range blocks {
		blocks[level] = s.newBlock()
	}
	var c chain
	closed := -1 // the highest level that the rows just passed have summed up
	for i := 0; i < len(order); i++ {
		if s.regroup(blocks[0], order[i], c.proven == sum) {
			c.rows, c.bits = nil, 0
		}
		r := s.runAt(order, i, blocks)
		expected := r.statistic == sum && c.proven == sum && r.bits > -hint
		linked := r.bits >= hint || expected
		if linked {
			if r.statistic != c.statistic || len(blocks[r.level].rows) != len(blocks[0].rows) {
				c.rows, c.bits = nil, 0
			}
			c.bits, c.statistic = c.bits+r.bits, r.statistic
		}
		if linked && c.bits >= certain || expected && i+r.length == len(order) {
			found = append(append(found, c.rows...), order[i:i+r.length]...)
			c = chain{bits: firm, statistic: r.statistic, proven: r.statistic}
			closed = max(closed, r.level, 1)
			i += r.length - 1
			continue
		}
		for level, b := range blocks {
			if level <= min(closed, levels-2) {
				b.empty()
			}
			b.add(s.columns, order[i])
		}
		closed = -1
		switch {
		case linked:
			c.rows, c.bits = append(c.rows, order[i]), c.bits-hint/2
			blocks[0].empty()
		case i == 0 || s.isMarked(order[i]):
			c.rows, c.bits = nil, 0
			blocks[0].empty()
		}
	}
	return found
}

// regroup cuts a block down to its last rows if a row is surely their sum, as when
// the group before has no subtotal. It reports whether it did.
func (s *search) regroup(b *block, row int32, expected bool) bool {
	at := slices.IndexFunc(s.columns, func(c *gauge) bool { return c.values[row].Hi != 0 && !math.IsNaN(c.values[row].Hi) })
	if at < 0 || len(b.rows) < 3 {
		return false
	}
	values, tolerance := s.columns[at].values, s.columns[at].step(row)/2
	rest := values[row].Hi - values[b.rows[len(b.rows)-1]].Hi
	size := 2
	for ; size < min(len(b.rows), smallBlock); size++ {
		rest -= values[b.rows[len(b.rows)-size]].Hi
		if math.Abs(rest) <= tolerance {
			break
		}
	}
	if size == min(len(b.rows), smallBlock) {
		return false
	}
	group := s.spare
	group.empty()
	for _, member := range b.rows[len(b.rows)-size:] {
		group.add(s.columns, member)
	}
	cost := 2 * math.Log2(float64(size))
	if !expected {
		cost += math.Log2(float64(len(s.rows)))
	}
	if s.bestClaim(row, group, sum+1).bits-s.placeCost(row, cost) < certain {
		return false
	}
	*b, *group = *group, *b
	return true
}

// runAt returns the run that starts at place i, whose bits are 0 if there is none.
func (s *search) runAt(order []int32, i int, blocks []*block) run {
	claims, at := s.claimsFrom(order, i, blocks)
	// A weak claim at the end of a run is as likely a row of data, unless the table ends with it.
	for last := len(claims) - 1; last > 0 && claims[last].bits < firm; last-- {
		if i+last == len(order)-1 && claims[last].misses == 0 && s.isFooter(order, i) {
			break
		}
		claims = claims[:last]
	}
	if len(claims) == 0 {
		return run{}
	}
	b := blocks[at[0]]
	if len(claims) > 1 && claims[0].bits < firm && !s.excludes(order[i+1:], claims[1:], b, order[i]) {
		return run{}
	}
	r := run{length: len(claims), level: slices.Max(at[:len(claims)]), statistic: claims[0].statistic}
	strongest := 0
	for k, c := range claims {
		if c.bits > claims[strongest].bits {
			strongest = k
		}
	}
	for k, c := range claims {
		if k == strongest {
			r.bits += c.bits
		} else {
			r.bits += max(0, c.bits-firm/2)
		}
	}
	cost := 1 + 1.5*math.Log2(float64(len(b.rows)))
	if i+len(claims) == len(order) {
		cost = min(2, float64(len(blocks[levels-1].rows)-len(b.rows)))
	}
	r.bits -= s.placeCost(order[i+strongest], cost)
	return r
}

// isFooter reports whether place i is at the foot of the file, and not at its head.
func (s *search) isFooter(order []int32, i int) bool { return order[i] < order[len(order)-1] }

// claimsFrom returns the best claim of each row from place i on, and the level
// of its block, as long as they have claims and no two are the same.
func (s *search) claimsFrom(order []int32, i int, blocks []*block) (claims []claim, at []int) {
	for k := i; k < min(len(order), i+longestRun); k++ {
		last := k >= len(order)-longestRun && len(order) <= largeTable
		suspect := k > i || last || s.isMarked(order[k])
		var best claim
		bestLevel := 0
		for level, b := range blocks {
			if len(b.rows) == 0 || level > 0 && len(b.rows) == len(blocks[level-1].rows) {
				continue
			}
			own := s.bestClaim(order[k], b, s.prepare(b, suspect))
			if own.statistic != none && (best.statistic == none || own.bits > best.bits) {
				best, bestLevel = own, level
			}
		}
		if best.statistic == none || best.misses > 0 && best.bits < firm/2 {
			break
		}
		for n, earlier := range claims {
			if earlier.statistic == best.statistic && at[n] == bestLevel {
				return claims, at
			}
		}
		claims, at = append(claims, best), append(at, bestLevel)
	}
	return claims, at
}

// prepare returns the limit of the statistics that are worth trying on a block, and sorts it if they need that.
func (s *search) prepare(b *block, suspect bool) statistic {
	small := len(b.rows) <= smallBlock
	switch {
	case !small && !suspect:
		return mean + 1
	case b.sorted != nil:
	case small:
		b.sort(s.columns)
	case len(b.rows) <= s.sortable:
		s.sortable -= len(b.rows)
		b.sort(s.columns)
	default:
		return minimum
	}
	return statistics
}

// excludes reports whether one of the claims of some rows would fail if a block had one more row.
func (s *search) excludes(rows []int32, claims []claim, b *block, more int32) bool {
	larger := &block{tallies: slices.Clone(b.tallies)}
	larger.add(s.columns, more)
	for k, c := range claims {
		if _, misses := s.match(rows[k], larger, c.statistic); c.statistic < median && c.bits >= firm && misses > c.misses {
			return true
		}
	}
	return false
}
