package model

import (
	"math/bits"

	"rnago/internal/data/naming"
	"rnago/internal/data/network"
)

// Evidence counts a node's edges.
type Evidence struct {
	Proteins       int // that it interacts with; a miRNA's targets
	StrongProteins int // those of Proteins that a low-throughput experiment showed
	RNAs           int // that it interacts with
	Coexpressed    int // genes and RNAs
	Other          int // edges that only further kinds of evidence give
}

// None reports whether the node has no edge.
func (e Evidence) None() bool { return e.degree() == 0 }

func (e Evidence) degree() int { return e.Proteins + e.RNAs + e.Coexpressed + e.Other }

func (e *Evidence) addPartner(kind naming.Kind, strong bool) {
	if kind != naming.Protein {
		e.RNAs++
		return
	}
	e.Proteins++
	if strong {
		e.StrongProteins++
	}
}

func countEvidence(n *network.Network) []Evidence {
	counts := make([]Evidence, len(n.Kinds))
	binds, coexpressed := n.From(network.Interaction), n.From(network.Coexpression)
	for _, e := range n.Edges {
		if coexpressed(e) {
			counts[e.A].Coexpressed++
			counts[e.B].Coexpressed++
		}
		if binds(e) {
			counts[e.A].addPartner(n.Kinds[e.B], e.Strong)
			counts[e.B].addPartner(n.Kinds[e.A], e.Strong)
		} else if !coexpressed(e) {
			counts[e.A].Other++
			counts[e.B].Other++
		}
	}
	return counts
}

// Evidence returns how much evidence a node has.
func (m *Model) Evidence(node naming.Node) Evidence { return m.evidence[node] }

// Each kind of RNA has this many strata.
const strataPerKind = 10

// stratum ranks an RNA by its amount of evidence, in steps of a factor of two or more.
// A miRNA goes by its strong targets or, lacking those, by its other ones.
func stratum(kind naming.Kind, e Evidence) int {
	octaves := func(n int) int { return bits.Len(uint(n)) }
	switch {
	case kind != naming.MiRNA:
		return strataPerKind + min(octaves(e.Proteins+e.RNAs), strataPerKind-1)
	case e.StrongProteins > 0:
		return min(2+octaves(e.StrongProteins), strataPerKind-1)
	default:
		return min((octaves(e.Proteins/32)+1)/2, 2)
	}
}

// Stratum returns a small number that RNAs of one kind with like amounts of evidence share.
func (m *Model) Stratum(node naming.Node) int { return stratum(m.Names.Kind(node), m.evidence[node]) }

// Typical returns the mean scores of the RNAs of a kind that have about that much evidence.
func (m *Model) Typical(kind naming.Kind, e Evidence) []float32 {
	own := stratum(kind, e)
	for distance := range strataPerKind {
		for _, s := range [2]int{own - distance, own + distance} {
			if s >= 0 && s/strataPerKind == own/strataPerKind && len(m.typical[s]) > 0 {
				return m.typical[s]
			}
		}
	}
	return m.baseRates[kind]
}
