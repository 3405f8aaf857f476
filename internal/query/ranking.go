package query

import (
	"math"
	"slices"
	"sync"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
)

// A ranking lists the RNAs that reach scoreFloor, but no fewer and no more than these.
const (
	minRanked = 100
	maxRanked = 3000
)

// A ranking is the best scores for a term, falling, each with its node as its position.
type ranking []kernel.Ranked

// atFloor is the least entry that reaches scoreFloor.
var atFloor = kernel.NewRanked(math.MaxInt32, scoreFloor)

// rank returns the ranking of the entries, which it reorders.
func rank(entries []kernel.Ranked) ranking {
	ranked := slices.Clone(keepBest(entries))
	slices.Sort(ranked)
	slices.Reverse(ranked)
	return ranked
}

// keepBest moves the entries that a ranking keeps to the front, in no order, and returns them.
func keepBest(entries []kernel.Ranked) []kernel.Ranked {
	aboveFloor := 0
	for _, e := range entries {
		if e >= atFloor {
			aboveFloor++
		}
	}
	kept := min(max(aboveFloor, minRanked), maxRanked)
	if len(entries) <= kept {
		return entries
	}
	kernel.MoveBest(entries, kept)
	return entries[:kept]
}

// A topK collects a term's best entries from many goroutines, in bounded memory.
// What it keeps for the ranking does not depend on their order.
type topK struct {
	mu        sync.Mutex
	entries   []kernel.Ranked
	threshold kernel.Ranked // a lesser entry cannot be ranked
}

func (c *topK) add(nodes []naming.Node, scores []float32) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for i, score := range scores {
		e := kernel.NewRanked(int32(nodes[i]), score)
		if e < c.threshold || score == 0 {
			continue
		}
		if len(c.entries) == cap(c.entries) {
			c.makeRoom()
		}
		c.entries = append(c.entries, e)
	}
}

// makeRoom drops the entries that cannot be ranked, and leaves room for a good many more.
func (c *topK) makeRoom() {
	if len(c.entries) > minRanked {
		c.entries = keepBest(c.entries)
		c.threshold = slices.Min(c.entries)
		if len(c.entries) < maxRanked {
			c.threshold = min(c.threshold, atFloor)
		}
	}
	c.entries = slices.Grow(c.entries, max(len(c.entries)/4, 2*minRanked-len(c.entries), minRanked/2))
}
