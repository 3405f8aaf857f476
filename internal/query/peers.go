package query

import (
	"cmp"
	"maps"
	"math"
	"math/bits"
	"slices"

	"rnago/internal/data/naming"
	"rnago/internal/numeric/kernel"
)

// groupSize is the most RNAs in a peer group.
const groupSize = 128

// topShares are the shares of a peer group that count as standing out for a term, falling.
// The wider one finds a slight shift in many RNAs, the narrower a strong one in few.
var topShares = [...]float64{1.0 / 4, 1.0 / 16}

// A peerGroup is RNAs of one kind with about as much evidence. Scores rise with
// evidence, so an RNA stands out for a term only by comparison with its peers.
type peerGroup struct {
	nodes []naming.Node
	// top holds, by term position and top share, the members within that quantile.
	top [][len(topShares)]members
}

// A groupIndex is an RNA's place among the peer groups of its kind.
type groupIndex struct{ group, member int }

// members is a set of the members of a peer group.
type members [groupSize / 64]uint64

func (m *members) add(member int)     { m[member>>6] |= 1 << (member & 63) }
func (m members) has(member int) bool { return m[member>>6]>>(member&63)&1 != 0 }
func (m members) len() int            { return m.shared(m) }

// shared returns the number of members in both sets.
func (m members) shared(other members) int {
	n := 0
	for i := range m {
		n += bits.OnesCount64(m[i] & other[i])
	}
	return n
}

// peerGroups cuts each of the model's strata into groups of equal size, by amount of evidence.
func (e *Engine) peerGroups(kind naming.Kind) []peerGroup {
	strata := map[int][]naming.Node{}
	for _, node := range e.model.OfKind(kind) {
		stratum := e.model.Stratum(node)
		strata[stratum] = append(strata[stratum], node)
	}
	var groups []peerGroup
	for _, stratum := range slices.Sorted(maps.Keys(strata)) {
		nodes := strata[stratum]
		slices.SortFunc(nodes, e.byEvidence)
		parts := (len(nodes) + groupSize - 1) / groupSize
		for i := range parts {
			groups = append(groups, peerGroup{nodes: nodes[i*len(nodes)/parts : (i+1)*len(nodes)/parts]})
		}
	}
	return groups
}

// byEvidence orders RNAs from the best known to the least.
func (e *Engine) byEvidence(a, b naming.Node) int {
	x, y := e.model.Evidence(a), e.model.Evidence(b)
	return cmp.Or(y.StrongProteins-x.StrongProteins, y.Proteins-x.Proteins, y.RNAs-x.RNAs, y.Coexpressed-x.Coexpressed, int(a-b))
}

func odds(score float32) float32 {
	const margin = 1e-6 // keeps them positive and finite
	return (score + margin) / (1 - score + margin)
}

// normaliser returns what to divide an RNA's odds by, since even among peers some score higher
// on everything. It is the square root of its geometric mean odds for the common terms: dividing by
// the whole mean finds fewer true terms and hardly fewer false ones.
func normaliser(scores, typical []float32) float32 {
	scratch, release := kernel.Scratch(1, len(typical))
	defer release()
	logs := scratch.Data[:0]
	for position, usual := range typical {
		if usual >= scoreFloor {
			logs = append(logs, odds(scores[position]))
		}
	}
	kernel.Log(logs)
	var sum float64
	for _, log := range logs {
		sum += float64(log)
	}
	return float32(math.Exp(sum / float64(max(len(logs), 1)) / 2))
}

// topQuantiles returns the members that are within each top share of a group of that size.
// Only candidates count, each with its member as its position. Ties across a boundary are left out.
func topQuantiles(candidates []kernel.Ranked, size int) (sets [len(topShares)]members) {
	for level, share := range topShares {
		var threshold float32
		if places := int(share * float64(size)); len(candidates) > places {
			threshold, candidates = kernel.MoveBest(candidates, places+1).Value(), candidates[:places+1]
		}
		for _, c := range candidates {
			if c.Value() > threshold {
				sets[level].add(int(c.Position()))
			}
		}
	}
	return sets
}
