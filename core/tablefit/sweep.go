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

// sweep finds the rows that sum up those before them, in some order.
func (s *search) sweep(order []int32) (found []int32) {
	// Subtotals too weak to believe one by one add up, if each covers just the rows since the last.
	const hint = 4
	var chain []int32
	var credit float64
	var linked statistic

	var blocks [levels]*block
	for level := range blocks {
		blocks[level] = s.newBlock()
	}
	closed := -1 // the highest level that the rows just passed have summed up
	for i := 0; i < len(order); i++ {
		r := s.runAt(order, i, blocks[:])
		if r.bits >= hint {
			if r.statistic != linked || len(blocks[r.level].rows) != len(blocks[0].rows) {
				chain, credit = nil, 0
			}
			chain, credit, linked = append(chain, order[i:i+r.length]...), credit+r.bits, r.statistic
			if credit >= certain {
				found, chain, credit = append(found, chain...), nil, certain-hint-2
				closed = max(closed, r.level, 1)
				i += r.length - 1
				continue
			}
			chain = chain[:len(chain)-r.length+1]
			credit -= 2
		}
		for level, b := range blocks {
			if level <= min(closed, levels-2) {
				b.empty()
			}
			b.add(s.columns, order[i])
		}
		closed = -1
		if r.bits >= hint || i == 0 || s.isMarked(order[i]) {
			if r.bits < hint {
				chain, credit = nil, 0
			}
			blocks[0].empty()
		}
	}
	return found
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
		suspect := k > i || k >= len(order)-longestRun || s.isMarked(order[k])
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
