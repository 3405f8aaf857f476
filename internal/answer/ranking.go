package answer

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"rnago/internal/naming"
)

// A ranking lists the RNAs that reach scoreFloor, but no fewer and no more than these.
const (
	minRanked = 100
	maxRanked = 3000
)

// An entry is an RNA with its score, encoded so that better entries are smaller
// numbers: higher scores first, and then lower nodes.
type entry uint64

func newEntry(node naming.Node, score float32) entry {
	return entry(^math.Float32bits(score))<<32 | entry(uint32(node))
}

func (e entry) node() naming.Node { return naming.Node(uint32(e)) }
func (e entry) score() float32    { return math.Float32frombits(^uint32(e >> 32)) }

// A ranking is the best entries for a term, in order.
type ranking []entry

// rank returns the ranking of the entries, which it reorders.
func rank(entries []entry) ranking {
	ranked := slices.Clone(keepBest(entries))
	slices.Sort(ranked)
	return ranked
}

// keepBest moves the entries that a ranking keeps to the front, in no order, and returns them.
func keepBest(entries []entry) []entry {
	aboveFloor := 0
	for _, e := range entries {
		if e.score() >= scoreFloor {
			aboveFloor++
		}
	}
	kept := min(max(aboveFloor, minRanked), maxRanked)
	if len(entries) <= kept {
		return entries
	}
	partition(entries, kept)
	return entries[:kept]
}

// A contest gathers a term's entries from many goroutines, in bounded memory.
// What it keeps for the ranking does not depend on their order.
type contest struct {
	mu      sync.Mutex
	entries []entry
	bar     entry // if not 0, a worse entry cannot be ranked
}

func (c *contest) enter(nodes []naming.Node, scores []float32) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for i, score := range scores {
		e := newEntry(nodes[i], score)
		if c.bar != 0 && e > c.bar || score == 0 {
			continue
		}
		if len(c.entries) == cap(c.entries) {
			c.makeRoom()
		}
		c.entries = append(c.entries, e)
	}
}

// makeRoom drops the entries that cannot be ranked, and leaves room for a good many more.
func (c *contest) makeRoom() {
	if len(c.entries) > minRanked {
		c.entries = keepBest(c.entries)
		c.bar = slices.Max(c.entries)
		if len(c.entries) < maxRanked {
			c.bar = max(c.bar, newEntry(math.MaxInt32, scoreFloor))
		}
	}
	c.entries = slices.Grow(c.entries, max(len(c.entries)/4, 2*minRanked-len(c.entries), minRanked/2))
}

// partition reorders values so that the one at k is where sorting would put it, with
// none greater before it and none smaller after (Hoare's FIND, CACM algorithm 65).
func partition[T cmp.Ordered](values []T, k int) {
	for lo, hi := 0, len(values)-1; lo < hi; {
		pivot, i, j := values[k], lo, hi
		for i <= j {
			for values[i] < pivot {
				i++
			}
			for pivot < values[j] {
				j--
			}
			if i <= j {
				values[i], values[j] = values[j], values[i]
				i, j = i+1, j-1
			}
		}
		if j < k {
			lo = i
		}
		if k < i {
			hi = j
		}
	}
}
